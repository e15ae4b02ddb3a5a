"""The mistakes that the coach names in Die."""

from itertools import accumulate

from solvers.coach.advice import Advice, Theme
from solvers.coach.mistakes import Mistake, Slip, evident_mistake, searched_mistake
from solvers.die.habits import ways_to
from solvers.die.puzzle import GOLD, DiePuzzle, Progress
from solvers.die.rolling import OPPOSITES, ROLLS, die_of, mark_of, square_of
from solvers.search import best_moves

GREEDY = Theme(
    "greedy",
    "Gold taken too soon",
    "The quickest way onto a gold square can leave the die badly turned. Look one gold further.",
)
WRONG_FACE = Theme(
    "wrong-face",
    "Wrong face on arrival",
    "Turn the die on the way. Work out which side of the gold square to come in from.",
)
ROLLED_BACK = Theme(
    "rolled-back",
    "Rolled straight back",
    "There and back leaves the die as it was. Follow the faces in your head before you roll.",
)
THEMES = (GREEDY, WRONG_FACE, ROLLED_BACK)


@evident_mistake.register
def _evident(puzzle: DiePuzzle, slip: Slip) -> Mistake | None:
    if found := _rolled_back(puzzle, slip):
        return found
    # Further from the gold, only a search can tell which roll spoilt the face.
    pose, reached = puzzle.play(slip.position, slip.move)
    missed = reached < len(GOLD) and puzzle.squares[square_of(pose)] == GOLD[reached]
    return _wrong_face(puzzle, slip) if missed else None


@searched_mistake.register
def _searched(puzzle: DiePuzzle, slip: Slip) -> Mistake | None:
    if found := _rolled_back(puzzle, slip):
        return found
    pose, reached = slip.position
    if reached >= len(GOLD):
        return None
    rolls_to, _ = ways_to(puzzle.squares, GOLD[reached])
    if rolls_to[ROLLS[pose][slip.move]] < rolls_to[pose]:
        return _greedy(puzzle, slip, soonest=rolls_to[pose])
    return _wrong_face(puzzle, slip)


def _rolled_back(puzzle: DiePuzzle, slip: Slip) -> Mistake | None:
    after = puzzle.play(slip.position, slip.move)
    if after == slip.previous:
        sentence = "You rolled straight back, which undid a good roll."
    elif after[1] == slip.position[1] and slip.later[:1] and slip.later[0] == OPPOSITES[slip.move]:
        sentence = "You rolled here and straight back, which spent two moves and changed nothing."
    else:
        return None
    squares = (mark_of(square_of(each[0])) for each in (slip.position, after))
    return Mistake(ROLLED_BACK, Advice(sentence, tuple(squares)))


def _greedy(puzzle: DiePuzzle, slip: Slip, soonest: int) -> Mistake | None:
    """The move is on a quickest way to the gold, and the player kept to one."""
    reached, path = slip.position[1], _path(puzzle, slip)
    if len(path) >= soonest and path[soonest - 1][1] == reached:
        return None
    gold, longer_by = GOLD[reached], _rolls_to_next_gold_in_par(puzzle, slip.position) - soonest
    better = f"a way in that is {longer_by} rolls longer" if longer_by else "another way in"
    sentence = f"You went for gold {gold} as soon as you could, but {better} is shorter overall."
    return Mistake(GREEDY, Advice(sentence, (mark_of(puzzle.squares.index(gold)),)))


def _wrong_face(puzzle: DiePuzzle, slip: Slip) -> Mistake | None:
    """The player went straight for the gold, by a move that cannot collect it that directly."""
    pose, reached = slip.position
    gold = GOLD[reached]
    _, squares_to = ways_to(puzzle.squares, gold)
    steps = squares_to[square_of(pose)]
    path = _path(puzzle, slip)[:steps]
    if not path or squares_to[square_of(path[-1][0])] != steps - len(path):
        return None
    face = die_of(path[-1][0])[0] if len(path) == steps else "the wrong face"
    sentence = f"This way reaches gold {gold} with {face} on top, so the die has to loop round."
    return Mistake(WRONG_FACE, Advice(sentence, (mark_of(puzzle.squares.index(gold)),)))


def _path(puzzle: DiePuzzle, slip: Slip) -> list[Progress]:
    """The positions after the move and after each later one."""
    return list(accumulate([slip.move, *slip.later], puzzle.play, initial=slip.position))[1:]


def _rolls_to_next_gold_in_par(puzzle: DiePuzzle, position: Progress) -> int:
    rolls, positions = 0, {position}
    while all(reached == position[1] for _, reached in positions):
        positions = {
            puzzle.play(here, move) for here in positions for move, _ in best_moves(puzzle, here)
        }
        rolls += 1
    return rolls
