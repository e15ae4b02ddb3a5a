from games.infra.job_runner import run_next_job
from games.infra.jobs import Queue


def run_jobs():
    """Run every job that is due, and those that they enqueue."""
    while any(run_next_job(queue) for queue in Queue):
        pass
