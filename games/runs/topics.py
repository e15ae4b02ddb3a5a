"""The topics of the notifications about runs."""


def run_topic(run_id: str) -> str:
    """The run was changed, or its socket fenced off, from outside that socket."""
    return f"run/{run_id}"


def progress_topic(puzzle_set_id: int) -> str:
    """A run in a race on this set revealed or ended a puzzle, or ended."""
    return f"progress/{puzzle_set_id}"
