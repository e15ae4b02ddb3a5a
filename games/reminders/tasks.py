from games.infra.schedule import every
from games.reminders.actions.sending import enqueue_if_due


@every(seconds=10)
def find_due_reminders() -> int:
    """A job does the sending, so that no other task waits for a push service."""
    return int(enqueue_if_due())
