from games.infra.schedule import every
from games.runs.actions.settling import settle_backlog
from games.runs.models import Run


@every(seconds=2)
def settle_runs() -> int:
    """End the puzzles whose clock ran out, idle runs, and the open runs of closed days."""
    return settle_backlog(Run.objects.all())
