from importlib import import_module

_FEATURES = (
    *("dailies", "runs", "leaderboards", "leagues", "accounts", "review", "races", "training"),
    *("divisions", "recaps", "reminders", "pictures", "trust", "gradebook", "series", "events"),
    *("rosters", "curation", "moderation", "factors", "providers", "devices", "site", "web"),
)

# One flat list, because every `include` that a request passes over costs it an exception.
urlpatterns = [
    route
    for feature in _FEATURES
    for route in import_module(f"frontend.{feature}.urls").urlpatterns
]
