"""Names that an earlier release had in `frontend`, as wrappers over what replaced them."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.forms import PasswordResetForm
from django.urls import URLPattern

from frontend.dailies import urls as dailies
from frontend.leaderboards import urls as leaderboards
from frontend.review import urls as review
from frontend.runs import urls as runs
from frontend.web import urls as web
from games.accounts.models import Player
from games.accounts.queries.inboxes import accounts_at
from games.races.models import Race
from games.runs.models import Run


def _routes(views: str) -> list[URLPattern]:
    features = (dailies, leaderboards, review, runs, web)
    routes = [route for feature in features for route in feature.urlpatterns]
    return [route for route in routes if route.callback.__name__ in views.split()]


leaderboards_routes = _routes("index leaderboard")
play_routes = _routes("home start lesson play how_to_play offline service_worker")
profiles_routes = _routes("profile result")
review_routes = _routes("review same_set from_puzzle month day")


def race_of(run: Run) -> Race | None:
    return run.race


class ResetRequestForm(PasswordResetForm):
    """Its `save` still sends the mail at once, as Django's form does."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["email"].label = "E-mail"

    def get_users(self, email: str) -> Iterator[Player]:
        return iter(accounts_at(email))
