"""Prometheus metrics, for whoever holds FEWEST_METRICS_TOKEN."""

import os
from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from games.schedule import task_ages

_own = CollectorRegistry()

MOVES = Counter("fewest_moves", "Moves stored.", registry=_own)
COMMIT_SECONDS = Histogram(
    "fewest_commit_seconds",
    "Time taken to commit one batch of events.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=_own,
)
SOCKETS = Gauge("fewest_sockets", "Open sockets.", multiprocess_mode="livesum", registry=_own)


class _TaskAges(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        ages = GaugeMetricFamily(
            "fewest_task_age_seconds", "Time since the task last finished.", labels=["task"]
        )
        for name, seconds in task_ages().items():
            ages.add_metric([name.rpartition(".")[2]], seconds)
        yield ages


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.FEWEST_METRICS_TOKEN
    offered = request.headers.get("Authorization", "")
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        return HttpResponse("Not found.\n", "text/plain", status=404)
    registry = CollectorRegistry()
    registry.register(_TaskAges())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(_own)
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)
