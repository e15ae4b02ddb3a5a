"""Unicode's list of confusable characters (UTS #39)."""

from functools import cache

from confusable_homoglyphs.utils import load

# The data wraps right-to-left characters in this mark.
_LEFT_TO_RIGHT_MARK = "\u200e"


@cache
def prototypes() -> dict[str, str]:
    """What each confusable character passes for.

    The library lists every pair both ways round, so a prototype is known by having many partners.
    """
    partners = {
        _bare(text): [_bare(partner["c"]) for partner in listed]
        for text, listed in load("confusables.json").items()
    }

    def standing(text: str) -> tuple[int, int, int]:
        return len(partners[text]), len(text), -ord(text[0])

    return {
        text: listed[0]
        for text, listed in partners.items()
        if len(text) == 1 and standing(listed[0]) > standing(text)
    }


def _bare(text: str) -> str:
    return text.replace(_LEFT_TO_RIGHT_MARK, "")
