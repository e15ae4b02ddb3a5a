"""A set of words, and the places at which a text spells one of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from games.words.letters import Letter, Spelling, spell

# Without its accents, a shorter word is too often another one: coño and cono, Möse and Mose.
_LONG = 6


class Reach(Enum):
    ANYWHERE = auto()
    """Inside any other word."""
    COMPOUNDS = auto()
    """As a word, or run together with other words of the lexicon."""
    WORD = auto()
    """Only as a word."""
    COMPANY = auto()
    """It is also a real name, so only in a compound or in disguise."""
    FILLER = auto()
    """Harmless. It only makes up compounds."""


class Word(NamedTuple):
    text: str
    reach: Reach


class Match(NamedTuple):
    start: int
    end: int
    word: Word
    has_stand_ins: bool
    longest_run: int
    """The most times in a row that a letter was written for one letter of the word."""


@dataclass
class _Node:
    children: dict[str, "_Node"] = field(default_factory=dict)
    words: list[Word] = field(default_factory=list)


class _Trail(NamedTuple):
    """How a text has been read so far."""

    last: str = ""
    has_stand_ins: bool = False
    run: int = 1
    longest_run: int = 1


class Lexicon:
    """A trie, which is walked with every reading of each letter."""

    def __init__(self, words: Iterable[Word]) -> None:
        self._root = _Node()
        for word in words:
            letters, node = spell(word.text).letters, self._root
            for letter in letters:
                step = letter.plain if len(letters) >= _LONG else letter.written
                node = node.children.setdefault(step, _Node())
            node.words.append(word)

    def matches(self, spelling: Spelling) -> Iterator[Match]:
        for start in range(len(spelling.letters)):
            yield from self._matches_from(start, spelling)

    def _matches_from(self, start: int, spelling: Spelling) -> Iterator[Match]:
        walks = [(self._root, _Trail())]
        for at in range(start, len(spelling.letters)):
            letter = spelling.letters[at]
            may_repeat = at not in spelling.gaps and _is_repeat(spelling.letters[at - 1], letter)
            # Walks that have reached one node in the same way are one, which bounds the work.
            merged = {
                (id(node), trail): (node, trail)
                for walk in walks
                for node, trail in _steps(*walk, letter, may_repeat)
            }
            if not (walks := list(merged.values())):
                return
            for node, trail in walks:
                for word in node.words:
                    yield Match(start, at + 1, word, trail.has_stand_ins, trail.longest_run)


def _is_repeat(before: Letter, letter: Letter) -> bool:
    """As in "shiit" and "shi1t". The l and i of Nazli are two letters."""
    pair = before.written + letter.written
    return "*" not in pair and (
        before.plain == letter.plain or "sign" in (before.kind, letter.kind)
    )


def _steps(
    node: _Node, trail: _Trail, letter: Letter, may_repeat: bool
) -> Iterator[tuple[_Node, _Trail]]:
    for reading in letter.readings:
        has_stand_ins = trail.has_stand_ins or reading not in (letter.written, letter.plain)
        if child := node.children.get(reading):
            yield child, _Trail(reading, has_stand_ins, 1, trail.longest_run)
        if may_repeat and reading == trail.last:
            run = min(trail.run + 1, 3)
            yield node, _Trail(reading, has_stand_ins, run, max(run, trail.longest_run))
