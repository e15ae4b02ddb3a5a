"""The routes that a host's monitoring calls: `/healthz` and `/metrics`."""

import os
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from games.errors import StorageAwayError
from games.infra.metrics import REGISTRY, failed_endings
from games.infra.models import Job
from games.infra.schedule import task_ages
from games.runs.models import Run
from games.web.middleware import GetResponse, json_refusal


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        # A write that matches no row, because a read would also pass on a read-only database.
        Run.objects.filter(pk="").update(seq=0)
    except (DatabaseError, InterfaceError):
        return json_refusal(StorageAwayError())
    return JsonResponse({"status": "ok"})


class _SiteWide(Collector):
    """The figures that are read from the cache and the database, and so cover every process."""

    def collect(self) -> Iterator[Metric]:
        ages = GaugeMetricFamily(
            "fewest_task_age_seconds", "Time since the task last finished.", labels=["task"]
        )
        for name, seconds in task_ages().items():
            ages.add_metric([name.rpartition(".")[2]], seconds)
        yield ages
        yield CounterMetricFamily(
            "fewest_failed_endings", "Times that ending a run raised an error.", failed_endings()
        )
        with suppress(DatabaseError, InterfaceError):  # The rest is most needed in an outage.
            yield from _job_counts()


def _job_counts() -> Iterator[Metric]:
    jobs = GaugeMetricFamily("fewest_jobs", "Jobs not yet done.", labels=["job"])
    failing = GaugeMetricFamily("fewest_jobs_failing", "Those that have failed.", labels=["job"])
    counts = Job.objects.values_list("name").annotate(
        all=Count("pk"), failed=Count("pk", filter=~Q(last_error=""))
    )
    for name, count, failed in counts:
        jobs.add_metric([name], count)
        failing.add_metric([name], failed)
    yield from (jobs, failing)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.FEWEST_METRICS_TOKEN
    offered = request.headers.get("Authorization", "")
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        return HttpResponse("Not found.\n", "text/plain", status=404)
    registry = CollectorRegistry()
    registry.register(_SiteWide())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)


_ROUTES = {"/healthz": healthz, "/metrics": metrics}


def operator_routes(get_response: GetResponse) -> GetResponse:
    """Probes come straight to a process's address, so they skip the host and HTTPS checks."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return _ROUTES.get(request.path, get_response)(request)

    return middleware
