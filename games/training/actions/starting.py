"""Starting a training run."""

from collections.abc import Sequence

from django.db import transaction

from games.accounts.models import Player
from games.dailies.actions.sets import new_seed
from games.dailies.models import Purpose, PuzzleSet
from games.engine.rules import Rules, rules_for
from games.ratings.queries import rating_of
from games.runs.actions.settling import settle_overdue
from games.runs.actions.starting import create_run
from games.runs.models import Mode, Run
from games.training.actions.stocking import restock, restock_soon
from games.training.choosing import Choice, choose, room_for_misses
from games.training.models import Miss, StockPuzzle, Training
from games.training.queries import (
    open_training,
    stock_of,
    theme_named,
    trained_lately,
    waiting_misses,
)
from solvers.puzzle import PuzzleJson
from solvers.seeded import Stream
from solvers.training import disguised


def start_training(player: Player, game: str, theme: str = "", *, resume: bool = False) -> Run:
    """A run at the player's level. With `resume`, an open one on that theme goes on instead."""
    rules = rules_for(game)
    if theme:
        theme_named(rules, theme)
    settle_overdue(player.runs.filter(mode=Mode.TRAINING))
    if not StockPuzzle.objects.filter(game=game).exists():
        restock(rules)
    stock = stock_of(game)
    with transaction.atomic():
        # Of two tabs that ask at once, the second waits here and then sees the first one's run.
        Player.objects.lock(player.pk)
        if resume and (run := open_training(player, game, theme)):
            return run
        lately = trained_lately(player, rules)
        choices = choose(
            rules,
            rating_of(player.pk, game),
            stock,
            misses=waiting_misses(player, game, theme),
            room=room_for_misses(rules.training_size, lately.came_back_last_time),
            met_lately=lately.essences,
            theme=theme,
        )
        run = _create(player, rules, theme, choices)
        Miss.objects.filter(pk__in=_keys(choices, came_back=True)).update(came_back=True)
    # After the commit, so that starts that want the same rows in another order cannot deadlock.
    StockPuzzle.objects.filter(pk__in=_keys(choices, came_back=False)).update(handed_out=True)
    restock_soon()
    return run


def _create(player: Player, rules: Rules, theme: str, choices: Sequence[Choice]) -> Run:
    seed = new_seed()
    stream = Stream(seed, "disguise")
    puzzle_set = PuzzleSet.objects.create(
        game=rules.name,
        purpose=Purpose.TRAINING,
        seed=seed,
        generator=rules.solver.GENERATOR,
        puzzles=[_as_shown(rules, choice, stream) for choice in choices],
    )
    run = create_run(player, puzzle_set, Mode.TRAINING)
    Training.objects.create(
        run=run,
        theme=theme,
        difficulties=[choice.candidate.graded.difficulty for choice in choices],
        came_back=[number for number, choice in enumerate(choices, 1) if choice.comes_back],
    )
    return run


def _as_shown(rules: Rules, choice: Choice, stream: Stream) -> PuzzleJson:
    puzzle = choice.candidate.graded.puzzle
    if choice.comes_back:
        return {**disguised(rules.solver.parse(puzzle), stream).to_json(), "par": puzzle["par"]}
    return puzzle


def _keys(choices: Sequence[Choice], *, came_back: bool) -> list[int]:
    return [choice.candidate.key for choice in choices if choice.comes_back == came_back]
