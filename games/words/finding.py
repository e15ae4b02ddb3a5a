"""Which of a lexicon's words a text really says, and which it only happens to contain."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from games.words.letters import Spelling
from games.words.lexicon import Match, Reach

_JOINING = (Reach.ANYWHERE, Reach.COMPOUNDS, Reach.COMPANY, Reach.FILLER)
_SHORT = 3


def said(spelling: Spelling, matches: Iterable[Match]) -> list[Match]:
    found = [match for match in matches if is_legible(spelling, match)]
    parts = [match for match in found if match.word.reach in _JOINING]
    starts, ends = reached(spelling.edges, parts), _reached_backwards(spelling.edges, parts)

    def counts(match: Match) -> bool:
        is_word = {match.start, match.end} <= spelling.edges
        is_in_compound = match.start in starts and match.end in ends
        match match.word.reach:
            case Reach.ANYWHERE:
                return True
            case Reach.COMPOUNDS:
                return is_in_compound
            case Reach.COMPANY:
                return is_in_compound and _is_disguised_or_joined(spelling, match, parts)
            case reach:
                return reach is Reach.WORD and is_word

    return list(filter(counts, found))


def is_legible(spelling: Spelling, match: Match) -> bool:
    """Whether a reader would see the word there, where its letters may have met by chance."""
    letters = spelling.letters[match.start : match.end]
    # "Room 455" and "Class 7IT" say nothing.
    digits = [letter.written.isdigit() for letter in letters]
    if match.has_stand_ins and (all(digits) or (digits[0] and len(digits) <= _SHORT)):
        return False
    # One doubled letter is how Tiit, Putta and "mood" are spelled.
    is_slight = len(match.word.text) <= _SHORT or match.word.reach in (Reach.WORD, Reach.COMPANY)
    if match.longest_run == 2 and is_slight:
        return False
    if "*" in (letters[0].written, letters[-1].written):
        return False  # A star there marks a grade or a note: "S*", "Ti*".
    cuts = sorted(gap for gap in spelling.gaps if match.start < gap < match.end)
    return not cuts or _is_read_across(spelling, match, cuts)


def reached(places: Collection[int], parts: Iterable[Match]) -> set[int]:
    """Those places, and the ones that a chain of the parts leads to from any of them."""
    found = set(places)
    for part in sorted(parts, key=lambda each: each.start):
        if part.start in found:
            found.add(part.end)
    return found


def _reached_backwards(places: Collection[int], parts: Iterable[Match]) -> set[int]:
    mirrored = [part._replace(start=-part.end, end=-part.start) for part in parts]
    return {-place for place in reached([-place for place in places], mirrored)}


def _is_read_across(spelling: Spelling, match: Match, cuts: list[int]) -> bool:
    """A word is read in "f u c k" and "sh it", but not in "Ana L." or "the pen is blue"."""
    sizes = [end - start for start, end in pairwise([match.start, *cuts, match.end])]
    if max(sizes) == 1 and match.word.reach is Reach.ANYWHERE:
        return True
    if not {match.start, match.end} <= spelling.edges:
        return False
    if max(sizes) == 1 or match.word.reach is Reach.ANYWHERE or not match.word.text.isalnum():
        return True
    is_whole_text = match.end - match.start == len(spelling.letters)
    is_name_and_initial = len(sizes) == 2 and min(sizes) == 1
    return is_whole_text and not is_name_and_initial and match.word.reach is not Reach.WORD


def _is_disguised_or_joined(spelling: Spelling, match: Match, parts: list[Match]) -> bool:
    has_signs = any(each.kind == "sign" for each in spelling.letters[match.start : match.end])
    if has_signs or match.longest_run > 2 or not {match.start, match.end} <= spelling.edges:
        return True
    # "Big Dick", but not "Dick Smith".
    return any(
        (part.end == match.start and part.start in spelling.edges)
        or (part.start == match.end and part.end in spelling.edges)
        for part in parts
    )
