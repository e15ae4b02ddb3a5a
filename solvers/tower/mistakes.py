"""The mistakes that the coach names in Tower."""

from solvers.coach.advice import Advice, Theme
from solvers.coach.mistakes import (
    Mistake,
    Slip,
    evident_mistake,
    first_on_best_lines,
    searched_mistake,
)
from solvers.language import gettext as _
from solvers.language import gettext_noop
from solvers.puzzle import Move
from solvers.tower.naming import with_balls
from solvers.tower.puzzle import BALL_NAMES, MOVES, Pegs, TowerPuzzle

TOO_EARLY = Theme(
    "too-early",
    # Translators: The name of a kind of mistake.
    gettext_noop("Placed too early"),
    gettext_noop(
        "A ball’s final place can be a trap."
        " See that nothing still needs that peg before you use it."
    ),
)
SHORT_PEG = Theme(
    "short-peg",
    # Translators: The name of a kind of mistake.
    gettext_noop("Short peg filled"),
    gettext_noop(
        "The short peg is your parking space. Decide which ball needs it most before you fill it."
    ),
)
BURIED = Theme(
    "buried",
    # Translators: The name of a kind of mistake.
    gettext_noop("Ball buried"),
    gettext_noop("Before you drop a ball on another, ask whether the one below has to move first."),
)
PLACE_TAKEN = Theme(
    "place-taken",
    # Translators: The name of a kind of mistake.
    gettext_noop("Place taken"),
    gettext_noop(
        "An empty place is not always free. Look at the goal to see which ball it is waiting for."
    ),
)
UNDONE = Theme(
    "undone",
    # Translators: The name of a kind of mistake.
    gettext_noop("Move undone"),
    gettext_noop(
        "Moving one ball twice in a row always wastes a move. Plan to the end, then trust the plan."
    ),
)
THEMES = (TOO_EARLY, SHORT_PEG, BURIED, PLACE_TAKEN, UNDONE)


@evident_mistake.register
def _evident(puzzle: TowerPuzzle, slip: Slip) -> Mistake | None:
    return _moved_again(slip) or _too_early(puzzle, slip) or _taken_back(slip)


@searched_mistake.register
def _searched(puzzle: TowerPuzzle, slip: Slip) -> Mistake | None:
    return (
        _moved_again(slip)
        or _too_early(puzzle, slip)
        or _short_peg(puzzle, slip)
        or _buried(puzzle, slip)
        or _place_taken(puzzle, slip)
        or _taken_back(slip)
    )


def _moved_again(slip: Slip) -> Mistake | None:
    source = MOVES[slip.move][0]
    if slip.previous is None or len(slip.position[source]) <= len(slip.previous[source]):
        return None
    ball = _ball(slip.position, slip.move)
    # Translators: Write "the ball" yourself. The placeholder is only a "tag of a ball".
    sentence = _("You moved the %(ball)s twice in a row, which undid a good move.")
    sentence = with_balls(sentence, ball=ball)
    return Mistake(UNDONE, Advice(sentence, (f"ball:{ball}",)))


def _taken_back(slip: Slip) -> Mistake | None:
    if not slip.later or slip.later[0][0] != slip.move[1]:
        return None
    ball = _ball(slip.position, slip.move)
    # Translators: Write "the ball" yourself. The placeholder is only a "tag of a ball".
    sentence = _("You moved the %(ball)s and undid that with your very next move.")
    sentence = with_balls(sentence, ball=ball)
    return Mistake(UNDONE, Advice(sentence, (f"ball:{ball}",)))


def _too_early(puzzle: TowerPuzzle, slip: Slip) -> Mistake | None:
    """Every line puts the ball there in the end, so to lose par by that is to do it too soon."""
    ball, peg = _ball(slip.position, slip.move), MOVES[slip.move][1]
    under, wanted = slip.position[peg], puzzle.goal[peg]
    if wanted[len(under) : len(under) + 1] != (ball,):
        return None
    wrong = next((each for each, right in zip(under, wanted, strict=False) if each != right), None)
    if wrong is None:
        # Translators: Write "the ball" yourself. The placeholder is only a "tag of a ball".
        sentence = _("The %(ball)s went to its final place too early, with other work to do first.")
        sentence = with_balls(sentence, ball=ball)
        return Mistake(TOO_EARLY, Advice(sentence, (f"ball:{ball}",)))
    # Translators: Write "the ball" for each. A placeholder is only a "tag of a ball".
    sentence = _(
        "The %(ball)s went to its final place too early: the %(other)s under it still has to move."
    )
    sentence = with_balls(sentence, ball=ball, other=wrong)
    return Mistake(TOO_EARLY, Advice(sentence, (f"ball:{ball}", f"ball:{wrong}")))


def _short_peg(puzzle: TowerPuzzle, slip: Slip) -> Mistake | None:
    """The move filled it, and every best line has another ball land there first."""
    ball, peg = _ball(slip.position, slip.move), MOVES[slip.move][1]
    height = puzzle.heights[peg]
    is_shortest = sum(other <= height for other in puzzle.heights) == 1
    if not is_shortest or len(slip.position[peg]) + 1 < height:
        return None
    arrivals = first_on_best_lines(
        puzzle,
        slip.position,
        lambda pegs, move: _ball(pegs, move) if MOVES[move][1] == peg else None,
    )
    if arrivals & {ball, None}:
        return None
    needy = [each for each in range(len(BALL_NAMES)) if arrivals == {each}]
    if needy:
        # Translators: Write "the ball" for each. A placeholder is only a "tag of a ball".
        sentence = _("The %(ball)s filled the short peg while the %(other)s still needed it.")
        sentence = with_balls(sentence, ball=ball, other=needy[0])
    else:
        # Translators: Write "the ball" yourself. The placeholder is only a "tag of a ball".
        sentence = _("The %(ball)s filled the short peg while another ball still needed it.")
        sentence = with_balls(sentence, ball=ball)
    return Mistake(SHORT_PEG, Advice(sentence, (f"peg:{peg}", *(f"ball:{each}" for each in needy))))


def _buried(puzzle: TowerPuzzle, slip: Slip) -> Mistake | None:
    """Every best line moves the covered ball before this one comes to its peg."""
    ball, peg = _ball(slip.position, slip.move), MOVES[slip.move][1]
    if not slip.position[peg]:
        return None
    covered = slip.position[peg][-1]

    def notice(pegs: Pegs, move: Move) -> int | None:
        moved = _ball(pegs, move)
        return moved if moved == covered or (moved, MOVES[move][1]) == (ball, peg) else None

    if first_on_best_lines(puzzle, slip.position, notice) != {covered}:
        return None
    # Translators: Write "the ball" for each. A placeholder is only a "tag of a ball".
    sentence = _("The %(ball)s buried the %(other)s, which had to move first.")
    sentence = with_balls(sentence, ball=ball, other=covered)
    return Mistake(BURIED, Advice(sentence, (f"ball:{covered}",)))


def _place_taken(puzzle: TowerPuzzle, slip: Slip) -> Mistake | None:
    """It is another ball's final place, and every best line brings that ball there first."""
    ball, peg = _ball(slip.position, slip.move), MOVES[slip.move][1]
    under, wanted = slip.position[peg], puzzle.goal[peg]
    if len(wanted) <= len(under) or wanted[: len(under)] != under:
        return None
    owner = wanted[len(under)]

    def notice(pegs: Pegs, move: Move) -> int | None:
        moved = _ball(pegs, move)
        arrives = moved == ball or (moved == owner and pegs[peg] == under)
        return moved if arrives and MOVES[move][1] == peg else None

    if first_on_best_lines(puzzle, slip.position, notice) != {owner}:
        return None
    # Translators: Write "the ball" for each. A placeholder is only a "tag of a ball".
    sentence = _("The %(ball)s took the %(other)s’s final place, and has to leave it again.")
    sentence = with_balls(sentence, ball=ball, other=owner)
    return Mistake(PLACE_TAKEN, Advice(sentence, (f"ball:{owner}", f"peg:{peg}")))


def _ball(pegs: Pegs, move: Move) -> int:
    return pegs[MOVES[move][0]][-1]
