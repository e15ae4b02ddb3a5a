"""What one viewer must not learn, and how to spot it however a response spells it."""

import html
import json
import re
from functools import cache
from urllib.parse import unquote

from games.curation.models import Draft
from games.dailies.models import Event, PuzzleSet
from games.engine.rules import rules_for
from games.runs.models import Run
from solvers.search import best_line

# Shorter lines turn up by chance, in ids and dates.
SHORTEST_TELLING_LINE = 8

_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_OBJECT = re.compile(r"\{[^{}]*\}")
_LISTED_MOVE = re.compile(r"\bmove:(\w+)")
_LOGGED_MOVE = re.compile(r"m\d+,([0-9]{2}|[A-Z])")
_ANALYSIS = re.compile(r"\b(best_line|solution|costs|distances):\[")


def squash(text):
    """The text with its escapes undone, and without spaces and quotes."""
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), html.unescape(text))
    return re.sub(r"""[\s"'\\]""", "", text)


def _parts(puzzle):
    return frozenset(
        squash(f"{key}:{json.dumps(value)}") for key, value in puzzle.items() if key != "par"
    )


@cache
def _best_line(game, puzzle_json):
    return best_line(rules_for(game).solver.parse(json.loads(puzzle_json)))


class Secrets:
    def __init__(self, viewer, words=()):
        self._words = {squash(word).casefold(): word for word in words}
        own_runs = list(viewer.runs.all()) if viewer else []
        known = [p for run in own_runs for p in run.puzzle_set.puzzles[run.offset :][: run.number]]
        own_moves = " ".join("".join(event.move for event in run.events()) for run in own_runs)
        sets = list(PuzzleSet.objects.all())
        others = Event.objects.exclude(league=None).exclude(league__memberships__player=viewer or 0)
        kept_in = {event.puzzle_set for event in others}
        self.sets = [each for each in sets if not each.is_public or each in kept_in]
        known += [puzzle for each in sets if each not in self.sets for puzzle in each.puzzles]
        self.run_ids = list(Run.objects.values_list("pk", flat=True))
        self._analysed = [run.pk for run in Run.objects.exclude(puzzle_set__in=self.sets)]

        self._puzzles, self._lines = {}, {}
        for each in [*self.sets, *Draft.objects.all()]:
            for number, puzzle in enumerate(each.puzzles, 1):
                name = f"puzzle {number} of the {getattr(each, 'purpose', 'draft')} {each}"
                if puzzle not in known:
                    self._puzzles[_parts(puzzle)] = name
                line = _best_line(each.game, json.dumps(puzzle))
                if len(line) >= SHORTEST_TELLING_LINE and "".join(line) not in own_moves:
                    self._lines["".join(line)] = f"the best line of {name}"

    def words_in(self, text):
        if not self._words:
            return set()
        folded = squash(unquote(text)).casefold()
        return {word for spelling, word in self._words.items() if spelling in folded}

    def found_in(self, text, address=""):
        """A page may repeat its own address, and may analyse a run on a public set."""
        squashed = squash(text)
        found = {f"the seed of {each}" for each in self.sets if each.seed in squashed}
        if not any(run_id in address for run_id in self._analysed):
            found.update(f"the field {name}" for name in _ANALYSIS.findall(squashed))
        for candidate in {each for each in _OBJECT.findall(squashed) if ":[" in each}:
            for parts, name in self._puzzles.items():
                if all(part in candidate for part in parts):
                    found.add(name)
        spellings = (_LISTED_MOVE.findall(squashed), _LOGGED_MOVE.findall(squashed))
        moves = " ".join([squashed.replace(",", ""), *map("".join, spellings)])
        found.update(name for line, name in self._lines.items() if line in moves)
        return found | self.words_in(text) - self.words_in(address)
