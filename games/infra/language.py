"""Names, numbers and ranks as they stand in a sentence of the active language."""

import regex
from django.utils.formats import number_format
from django.utils.translation import get_language_bidi, pgettext

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")


def isolate(name: object) -> str:
    """A user's text for a plain sentence, fenced so that it cannot reorder the words around it.

    This is what `<bdi>` does in a page. The marks are left out where all runs left to right.
    """
    text = str(name)
    if get_language_bidi() or _RIGHT_TO_LEFT.search(text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def number(value: float, decimals: int = 0) -> str:
    """Rounded and grouped: "1,234.5" in English and "1.234,5" in German."""
    return number_format(f"{value:.{decimals}f}", force_grouping=True)


def ordinal(rank: int) -> str:
    """A place in a ranking. Django's own has markup in French, and is no rank in Japanese."""
    ending = 0 if rank % 100 in (11, 12, 13) else rank % 10
    if rank == 1:
        pattern = pgettext("rank 1", "%(rank)sst")
    elif ending == 1:
        pattern = pgettext("rank 21, 31, …", "%(rank)sst")
    elif ending == 2:
        pattern = pgettext("rank 2, 22, …", "%(rank)snd")
    elif ending == 3:
        pattern = pgettext("rank 3, 23, …", "%(rank)srd")
    else:
        pattern = pgettext("any other rank", "%(rank)sth")
    return pattern % {"rank": rank}
