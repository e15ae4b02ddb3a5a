"""The Prometheus metrics that each process counts."""

from contextlib import suppress

from django.core.cache import cache
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

REGISTRY = CollectorRegistry()

MOVES = Counter("fewest_moves", "Moves stored.", registry=REGISTRY)
COMMIT_SECONDS = Histogram(
    "fewest_commit_seconds",
    "Time taken to commit one batch of events.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=REGISTRY,
)
SOCKETS = Gauge("fewest_sockets", "Open sockets.", multiprocess_mode="livesum", registry=REGISTRY)
LONGEST_COLLECTION = Gauge(
    "fewest_longest_collection_seconds",
    "The longest pause for garbage collection since the process began.",
    multiprocess_mode="livemax",
    registry=REGISTRY,
)


# Workers end runs too, and nothing scrapes a worker, so this count is kept in the shared cache.
_FAILED_ENDINGS = "metrics:failed-endings"


def count_failed_ending() -> None:
    cache.add(_FAILED_ENDINGS, 0, None)
    with suppress(ValueError):  # The count was lost between the two steps.
        cache.incr(_FAILED_ENDINGS)


def failed_endings() -> int:
    return int(cache.get(_FAILED_ENDINGS, 0))
