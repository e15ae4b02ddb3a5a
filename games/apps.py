from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.actions.credentials import close_session_sockets

        user_logged_out.connect(close_session_sockets)
