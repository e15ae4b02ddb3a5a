from games.infra.schedule import every
from games.infra.signals import ask, tidying


@every(seconds=3600)
def tidy_up() -> int:
    return sum(ask(tidying), 0)
