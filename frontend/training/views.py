from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.ratings.context import rating_context
from games.accounts.actions.credentials import ensure_player
from games.accounts.queries.callers import visitor
from games.engine.rules import GAMES, rules_for
from games.runs.actions.settling import settle_overdue
from games.runs.limits import NEW_RUNS
from games.training.actions.starting import start_training
from games.training.queries import habits_of, open_training, theme_named


@require_safe
@never_cache
def overview(request: HttpRequest, game: str = "", theme: str = "") -> HttpResponse:
    """The visitor's rating and the game's themes. With a theme, that is the one on offer."""
    rules, player = rules_for(game or next(iter(GAMES))), visitor(request)
    if player:
        settle_overdue(player.runs.all())
    context = {
        "games": GAMES.values(),
        "rules": rules,
        "theme": theme_named(rules, theme) if theme else None,
        "habits": habits_of(player, rules),
        "under_way": player and open_training(player, rules.name, theme),
        **(rating_context(player, rules.name) if player else {}),
    }
    return render(request, "training/overview.html", context)


@require_POST
def train(request: HttpRequest, game: str) -> HttpResponse:
    rules, theme = rules_for(game), request.POST.get("theme", "")
    if theme:
        theme_named(rules, theme)  # A wrong theme should not make a guest.
    NEW_RUNS.spend(request)
    run = start_training(ensure_player(request), rules.name, theme, resume=True)
    return redirect("play", run_id=run.id)
