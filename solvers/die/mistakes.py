"""The mistakes that the coach names in Die."""

from itertools import accumulate

from solvers.coach.advice import Advice, Theme
from solvers.coach.mistakes import Mistake, Slip, evident_mistake, searched_mistake
from solvers.die.habits import ways_to
from solvers.die.puzzle import GOLD, DiePuzzle, Progress
from solvers.die.rolling import OPPOSITES, ROLLS, die_of, mark_of, square_of
from solvers.language import gettext as _
from solvers.language import gettext_noop, ngettext
from solvers.search import best_moves

GREEDY = Theme(
    "greedy",
    # Translators: The name of a kind of mistake.
    gettext_noop("Gold taken too soon"),
    gettext_noop(
        "The quickest way onto a gold square can leave the die badly turned. Look one gold further."
    ),
)
WRONG_FACE = Theme(
    "wrong-face",
    # Translators: The name of a kind of mistake.
    gettext_noop("Wrong face on arrival"),
    gettext_noop(
        "Turn the die on the way. Work out which side of the gold square to come in from."
    ),
)
ROLLED_BACK = Theme(
    "rolled-back",
    # Translators: The name of a kind of mistake.
    gettext_noop("Rolled straight back"),
    gettext_noop(
        "There and back leaves the die as it was. Follow the faces in your head before you roll."
    ),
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
    rolls_to = ways_to(puzzle.squares, GOLD[reached])[0]
    if rolls_to[ROLLS[pose][slip.move]] < rolls_to[pose]:
        return _greedy(puzzle, slip, soonest=rolls_to[pose])
    return _wrong_face(puzzle, slip)


def _rolled_back(puzzle: DiePuzzle, slip: Slip) -> Mistake | None:
    after = puzzle.play(slip.position, slip.move)
    if after == slip.previous:
        sentence = _("You rolled straight back, which undid a good roll.")
    elif after[1] == slip.position[1] and slip.later[:1] and slip.later[0] == OPPOSITES[slip.move]:
        sentence = _(
            "You rolled here and straight back, which spent two moves and changed nothing."
        )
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
    if longer_by:
        # Translators: "gold 2" is the gold square numbered 2. A roll tips the die one square on.
        sentence = ngettext(
            "You went for gold %(gold)s as soon as you could,"
            " but a way in that is %(count)s roll longer is shorter overall.",
            "You went for gold %(gold)s as soon as you could,"
            " but a way in that is %(count)s rolls longer is shorter overall.",
            longer_by,
        ) % {"gold": gold, "count": longer_by}
    else:
        # Translators: "gold 2" is the gold square numbered 2.
        sentence = _(
            "You went for gold %(gold)s as soon as you could,"
            " but another way in is shorter overall."
        ) % {"gold": gold}
    return Mistake(GREEDY, Advice(sentence, (mark_of(puzzle.squares.index(gold)),)))


def _wrong_face(puzzle: DiePuzzle, slip: Slip) -> Mistake | None:
    """The player went straight for the gold, by a move that cannot collect it that directly."""
    pose, reached = slip.position
    gold = GOLD[reached]
    squares_to = ways_to(puzzle.squares, gold)[1]
    steps = squares_to[square_of(pose)]
    path = _path(puzzle, slip)[:steps]
    if not path or squares_to[square_of(path[-1][0])] != steps - len(path):
        return None
    if len(path) == steps:
        # Translators: "gold 2" is the gold square numbered 2. `face` is a number from 1 to 6.
        sentence = _(
            "This way reaches gold %(gold)s with %(face)s on top, so the die has to loop round."
        ) % {"gold": gold, "face": die_of(path[-1][0])[0]}
    else:
        # Translators: "gold 2" is the gold square numbered 2.
        sentence = _(
            "This way reaches gold %(gold)s with the wrong face on top,"
            " so the die has to loop round."
        ) % {"gold": gold}
    return Mistake(WRONG_FACE, Advice(sentence, (mark_of(puzzle.squares.index(gold)),)))


def _path(puzzle: DiePuzzle, slip: Slip) -> list[Progress]:
    """The positions after the move and after each later one."""
    return list(accumulate([slip.move, *slip.later], puzzle.play, initial=slip.position))[1:]


def _rolls_to_next_gold_in_par(puzzle: DiePuzzle, position: Progress) -> int:
    rolls, positions = 0, {position}
    while all(reached == position[1] for _pose, reached in positions):
        positions = {
            puzzle.play(here, move)
            for here in positions
            for move, _after in best_moves(puzzle, here)
        }
        rolls += 1
    return rolls
