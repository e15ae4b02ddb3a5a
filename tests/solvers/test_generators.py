"""What holds for every game's generator."""

import pytest

from solvers import die, tower
from solvers.commitment import commitment
from tests.solvers.support import PlainDie, PlainTower, fewest_moves, seed

# Audits regenerate old days. A change here needs a new version, with the old one kept.
GOLDEN = {
    "tower-1": "0386e50642bbdfb7c5aa6dbf7db3c6291dc1fdc7c75921120f1c133fddd933ee",
    "die-1": "648764370a0d64ee575592a5b6cb89f79c78d6a178a1d57a7e176ef3b191fc0a",
}


@pytest.mark.parametrize(("solver", "version"), [(tower, "tower-1"), (die, "die-1")])
def test_a_version_gives_the_same_sets_for_ever(solver, version):
    puzzles = [puzzle for number in range(10) for puzzle in solver.generate(seed(number), version)]
    assert commitment(seed(0), puzzles) == GOLDEN[version]


@pytest.mark.parametrize("solver", [tower, die])
def test_the_current_version_has_a_golden_test(solver):
    assert solver.GENERATOR in GOLDEN


@pytest.mark.parametrize("solver", [tower, die])
def test_an_unknown_version_is_refused(solver):
    with pytest.raises(ValueError, match=r"Unknown .* generator 'next-9'"):
        solver.generate(seed(0), "next-9")


@pytest.mark.parametrize(
    ("solver", "plain", "pars"), [(tower, PlainTower, range(1, 14)), (die, PlainDie, range(6, 41))]
)
def test_one_puzzle_can_be_had_of_every_par_on_offer(solver, plain, pars):
    for par in pars:
        puzzle = solver.generate_one(seed(par), par)
        game = plain(puzzle)
        assert fewest_moves(game, game.start) == puzzle["par"] == par


@pytest.mark.parametrize(
    ("solver", "par", "offer"),
    [(tower, 0, "1 to 13"), (tower, 14, "1 to 13"), (die, 5, "6 to 40"), (die, 41, "6 to 40")],
)
def test_a_par_that_cannot_be_made_names_those_that_can(solver, par, offer):
    with pytest.raises(ValueError, match=f"from {offer}, not {par}"):
        solver.generate_one(seed(0), par)
