"""Examples, and both games' rules written again with nothing taken from `solvers`."""

import hashlib
from pathlib import Path

import pytest

from studies.recordings import read_people

SHARED = Path(__file__).resolve().parents[3] / "shared"

TOWER = {"heights": [3, 2, 1], "start": [[0, 1], [2], []], "goal": [[0], [2, 1], []], "par": 1}
DIE = {"grid": ["S...#", ".1...", "..#2.", ".....", "3.#.4", "....X"], "die": [1, 2, 3], "par": 23}


def shared_bytes(name):
    path = SHARED / "data" / name
    if not path.exists():
        pytest.skip(f"shared data is absent: {name}")
    return path.read_bytes()


def recorded_people():
    shared_bytes("people-2023.json")
    return read_people(SHARED / "data" / "people-2023.json")


def seed(number):
    return hashlib.sha256(str(number).encode()).hexdigest()


class PlainTower:
    def __init__(self, data):
        self.heights = data["heights"]
        self.start, self.goal = (
            tuple("".join(map(str, peg)) for peg in data[name]) for name in ("start", "goal")
        )

    def moves(self, pegs):
        moves = {}
        for source, target in ((0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)):
            if pegs[source] and len(pegs[target]) < self.heights[target]:
                after = list(pegs)
                after[source], after[target] = pegs[source][:-1], pegs[target] + pegs[source][-1]
                moves[f"{source}{target}"] = tuple(after)
        return moves

    def solved(self, pegs):
        return pegs == self.goal


class PlainDie:
    """A state is row, column, the die's three faces and the number of the next target."""

    def __init__(self, data):
        self.open = {
            (row, column): mark
            for row, marks in enumerate(data["grid"])
            for column, mark in enumerate(marks)
            if mark != "#"
        }
        (start,) = (square for square, mark in self.open.items() if mark == "S")
        self.start = (*start, *data["die"], 1)

    def moves(self, state):
        row, column, t, n, e, wanted = state
        moves = {}
        if self.solved(state):
            return moves
        for move, after in (
            ("N", (row - 1, column, n, 7 - t, e)),
            ("E", (row, column + 1, e, n, 7 - t)),
            ("S", (row + 1, column, 7 - n, t, e)),
            ("W", (row, column - 1, 7 - e, n, t)),
        ):
            if mark := self.open.get(after[:2]):
                hit = mark == "X" if wanted == 5 else after[2] == wanted and mark == str(wanted)
                moves[move] = (*after, wanted + hit)
        return moves

    def solved(self, state):
        return state[-1] == 6


def nearest(game, state, wanted):
    """The fewest moves to a wanted state, and all the wanted states at that distance."""
    moves, frontier, seen = 0, {state}, {state}
    while frontier:
        if found := [each for each in frontier if wanted(each)]:
            return moves, found
        frontier = {after for each in frontier for after in game.moves(each).values()} - seen
        seen |= frontier
        moves += 1
    return None, []


def fewest_moves(game, state):
    return nearest(game, state, game.solved)[0]


def shortest_greedy_route(game, state):
    """The best of all the Die routes that always go to the next target as directly as they can."""
    if game.solved(state):
        return 0
    moves, arrivals = nearest(game, state, lambda other: other[-1] > state[-1])
    return moves + min(shortest_greedy_route(game, arrival) for arrival in arrivals)
