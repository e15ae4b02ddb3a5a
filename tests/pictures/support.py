from frontend.pictures.run_card import run_card
from games.infra.job_runner import run_next_job
from games.infra.jobs import Queue
from games.pictures.actions import order_picture
from games.runs.models import Run


def draw_ordered():
    while run_next_job(Queue.PICTURES):
        pass


def draw_every_card():
    """Store a picture of each ended run, whoever may see it. Returns each run's SVG."""
    cards = {run: run_card(run) for run in Run.objects.exclude(ended_at=None)}
    for run, svg in cards.items():
        order_picture(run.player, svg)
    draw_ordered()
    return cards


def address(run):
    return f"/runs/{run.id}/picture.png"
