"""Puzzles as a set's page draws them, with what its maker should know about each."""

import json
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.curation.models import Draft
from games.curation.searches import Figures, figures_of
from games.dailies.models import PuzzleSet
from games.dailies.set_builder import set_builder
from games.engine.rules import Rules, rules_for
from solvers.puzzle import Puzzle, PuzzleJson

LATELY = timedelta(days=30)
QUICK_TAP_MS = 125


@dataclass
class Card:
    number: int
    par: int
    puzzle_json: str
    best_line: str
    best_lines: int
    seconds: float | None
    warnings: list[str] = field(default_factory=list)
    difficulty: float = 1

    @property
    def in_par(self) -> str:
        """The difficulty, as the share of newcomers who solve it in par."""
        if self.difficulty < 0.01:
            return _("under %(percent)s%%") % {"percent": 1}
        return _("%(percent)s%%") % {"percent": round(100 * self.difficulty)}


def cards_of(rules: Rules, puzzles: Sequence[PuzzleJson]) -> list[Card]:
    return [_card(rules, number, puzzle) for number, puzzle in enumerate(puzzles, 1)]


class CurvePoint(NamedTuple):
    card: Card
    x: float
    y: float


def difficulty_curve(cards: Sequence[Card]) -> list[CurvePoint]:
    """Positions in percent of a plot, where harder is higher."""
    return [
        CurvePoint(card, round(100 * (at + 0.5) / len(cards), 2), round(100 * card.difficulty, 2))
        for at, card in enumerate(cards)
    ]


def draft_cards(draft: Draft, curator: Player) -> list[Card]:
    rules = rules_for(draft.game)
    # A league's owner is told nothing of the site's days.
    used = {} if draft.league_id else _used_lately(draft, curator)
    first_places: dict[Hashable, int] = {}
    cards = cards_of(rules, draft.puzzles)
    for card, puzzle in zip(cards, draft.puzzles, strict=True):
        essence = rules.solver.essence(puzzle)
        if (first := first_places.setdefault(essence, card.number)) != card.number:
            card.warnings.append(_("Repeats puzzle %(number)s.") % {"number": first})
        if essence in used:
            card.warnings.append(f"Also in {used[essence]}.")
    return cards


def _card(rules: Rules, number: int, description: PuzzleJson) -> Card:
    figures = _figures(rules.solver.parse(description))
    limit_ms = rules.time_limit_ms(number) if rules.time_limit_ms else None
    card = Card(
        number=number,
        par=description["par"],
        puzzle_json=json.dumps(description),
        best_line=" ".join(figures.best_line),
        best_lines=figures.best_lines,
        difficulty=figures.difficulty,
        seconds=limit_ms / 1000 if limit_ms else None,
    )
    taps = card.par * rules.taps_a_move
    if limit_ms and taps * QUICK_TAP_MS > limit_ms:
        # Translators: "Its" is a puzzle's.
        warning = ngettext(
            "Its %(count)s tap cannot be made in time.",
            "Its %(count)s taps cannot be made in time.",
            taps,
        )
        card.warnings.append(warning % {"count": taps})
    return card


@lru_cache(maxsize=4096)
def _figures(puzzle: Puzzle) -> Figures:
    # One job a puzzle, so that a set for play never waits in the helper behind a whole page.
    return set_builder.run(figures_of, puzzle)


def _used_lately(draft: Draft, curator: Player) -> dict[Hashable, str]:
    """Where each puzzle of nearby days and races was used. A secret set counts only if seen."""
    essence = rules_for(draft.game).solver.essence
    sets = PuzzleSet.objects.filter(game=draft.game)
    now = timezone.now()
    raced = sets.filter(generator="", race__begins_at__gte=now - LATELY, public_at__lte=now)
    known = Q(public_at__lte=now) | Q(accesses__player=curator)
    days = sets.filter(known, day__date__gte=timezone.localdate() - LATELY).exclude(draft=draft)
    used: dict[Hashable, str] = {}
    for at, puzzles in raced.order_by("pk").values_list("race__begins_at", "puzzles"):
        used |= dict.fromkeys(map(essence, puzzles), f"a race on {timezone.localdate(at)}")
    for on, puzzles in days.order_by("day__date").values_list("day__date", "puzzles"):
        used |= dict.fromkeys(map(essence, puzzles), f"the set of {on}")
    return used
