"""Die puzzles as text grids: six rows of five squares, each grid after an optional `die T N E`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from solvers.die.rolling import HEIGHT, STANDARD_DIE
from solvers.fields import quoted, whole_number
from solvers.language import gettext as _
from solvers.language import gettext_noop
from solvers.notations.json_records import looks_like_json
from solvers.notations.source import Entry, Notation, PuzzleFile
from solvers.notations.text import Line, has_word, is_blank
from solvers.puzzle import BadPuzzleError, PuzzleJson

_SEPARATORS = re.compile(r'[\s,;:="\[\]]+')


@dataclass
class _Block:
    """The lines of one puzzle."""

    first: Line
    die: str | None = None
    rows: list[str] = field(default_factory=list)

    def translate(self) -> PuzzleJson:
        if not self.rows:
            raise BadPuzzleError(_("A die line goes just above its grid, but no grid follows it."))
        return {"grid": self.rows, "die": STANDARD_DIE if self.die is None else _faces(self.die)}


def _recognises(source: PuzzleFile) -> bool:
    if looks_like_json(source.text):
        return False
    return any(re.fullmatch(r"[.#SX1-4]{4,6}", _row(line)) for line in source.lines())


def _entries(source: PuzzleFile) -> Iterator[Entry]:
    lines = list(source.lines())
    source.note_titles([line for line in lines if _is_title(line.text)])
    for block in _joined(_blocks(lines)):
        yield Entry(block.first.place, block.translate)


def _blocks(lines: Iterable[Line]) -> Iterator[_Block]:
    """Runs of lines, each begun by a die line or by the first row after a gap."""
    block = None
    for line in lines:
        is_gap, is_die = is_blank(line.text) or _is_title(line.text), _is_die_line(line.text)
        if block and (is_gap or is_die):
            yield block
            block = None
        if is_die:
            block = _Block(line, die=line.text)
        elif not is_gap:
            block = block or _Block(line)
            block.rows.append(_row(line))
    if block:
        yield block


def _joined(blocks: Iterable[_Block]) -> list[_Block]:
    """Put together the pieces of a grid that has blank rows inside it."""
    whole: list[_Block] = []
    for block in blocks:
        if whole and block.die is None and len(whole[-1].rows) + len(block.rows) <= HEIGHT:
            whole[-1].rows += block.rows
        else:
            whole.append(block)
    return whole


def _is_die_line(text: str) -> bool:
    """Whether the line sets the die. A misspelt one counts, so it is refused and not skipped."""
    words = _words(text)
    if len(words) == 4 and has_word(words[0]) and all(map(whole_number, words[1:])):
        return True
    return bool(words) and bool(re.match(r"(?i)dic?e ?\d", " ".join(words)))


def _is_title(text: str) -> bool:
    mostly_squares = sum(map(text.count, ".#")) > sum(map(str.isalpha, text))
    return has_word(text) and not mostly_squares and not _is_die_line(text)


def _words(text: str) -> list[str]:
    return _SEPARATORS.sub(" ", text).split()


def _row(line: Line) -> str:
    return re.sub(r'[\s,;"]', "", line.text).upper()


def _faces(text: str) -> list[int | None]:
    name, *numbers = _words(text)
    faces = [whole_number(number) for number in numbers]
    if name.casefold() != "die" or len(faces) != len(STANDARD_DIE) or None in faces:
        # Translators: word is "die", which a file has in English. example is "die 1 2 3".
        message = _("A die line is %(word)s and three faces, such as %(example)s, not %(value)s.")
        shown = {"word": "die", "example": "die 1 2 3", "value": text.strip()}
        raise BadPuzzleError(message % {slot: quoted(each) for slot, each in shown.items()})
    return faces


# Translators: The name of a notation for puzzles.
NOTATIONS = (Notation(gettext_noop("text grids"), _recognises, _entries),)
