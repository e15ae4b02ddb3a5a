from importlib import import_module

from django.apps import AppConfig
from django.utils import translation
from django.utils.module_loading import module_has_submodule

from solvers.language import translate_with

# From the highest layer down, which is also the order in which their receivers hear a signal.
# So trust judges an ended run before it is ranked, and leaderboards take their locks last.
FEATURES = (
    "figures",
    "profiles",
    "moderation",
    "gradebook",
    "series",
    "events",
    "curation",
    "rosters",
    "recaps",
    "reminders",
    "pictures",
    "training",
    "races",
    "leagues",
    "review",
    "divisions",
    "medals",
    "ratings",
    "trust",
    "leaderboards",
    "runs",
    "dailies",
    "factors",
    "providers",
    "devices",
    "site",
    "staff",
    "accounts",
    "words",
    "backups",
    "web",
    "infra",
)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        """Connect each feature's signal receivers, and register its tasks and jobs."""
        translate_with(translation)
        for feature in FEATURES:
            package = import_module(f"games.{feature}")
            for module in ("receivers", "tasks"):
                if module_has_submodule(package, module):
                    import_module(f"{package.__name__}.{module}")
