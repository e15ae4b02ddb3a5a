"""What the rest of the project may know about a game's puzzles."""

from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

if TYPE_CHECKING:
    from solvers.notations.source import Notation

Move: TypeAlias = str
Position: TypeAlias = Hashable
PuzzleJson: TypeAlias = dict[str, Any]


class BadPuzzleError(ValueError):
    """The description is not a puzzle of this game. The message names the cause."""


class UnsolvableError(BadPuzzleError):
    """The puzzle is well formed, but no line of moves reaches its goal."""


class IllegalMoveError(ValueError):
    """The move is well formed, but cannot be made from this position."""


class Puzzle(Hashable, Protocol):
    """One problem. Immutable and hashable. Only the puzzle itself can interpret its positions."""

    @property
    def start(self) -> Position: ...

    def play(self, position: Any, move: Move) -> Position:
        """The position after the move. Raises IllegalMoveError."""

    def successors(self, position: Any) -> Iterator[tuple[Move, Position]]:
        """Every legal move with the position after it, in a fixed order."""

    def is_solved(self, position: Any) -> bool: ...

    def to_json(self) -> PuzzleJson:
        """The puzzle in the product's own notation, without a par."""


class Solver(Protocol):
    """A game's module in this package."""

    @property
    def GENERATOR(self) -> str:  # noqa: N802
        """The version of the generator that makes new sets."""

    @property
    def NOTATIONS(self) -> Sequence["Notation"]:  # noqa: N802
        """The ways of writing its puzzles that are read besides the product's own JSON."""

    def parse(self, data: object) -> Puzzle:
        """Read the product's own notation, ignoring any par. Raises BadPuzzleError."""

    def essence(self, description: PuzzleJson) -> Hashable:
        """A key that two puzzles share when they differ at most in their colours."""

    def is_move(self, text: str) -> bool:
        """Whether the text is spelled like a move, legal or not."""

    def generate(self, seed: str, generator: str) -> list[PuzzleJson]:
        """The set that this seed gives under that generator version, pars included."""

    def generate_one(self, seed: str, par: int) -> PuzzleJson:
        """One puzzle of that par, par included. Raises ValueError if none can be made."""
