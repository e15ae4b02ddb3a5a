"""The routes that a host's monitoring calls: `/healthz` and `/metrics`."""

import asyncio
import os
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import DatabaseError, InterfaceError
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from config.serving.echo import echo, is_from_doctor
from config.serving.health import can_store_moves
from config.serving.shared_call import SharedCall
from games.errors import StorageAwayError
from games.infra.metrics import REGISTRY, failed_endings
from games.infra.models import Job
from games.infra.schedule import task_ages
from games.web.middleware import GetResponse, json_refusal


class ProbesFirst:
    """Answers probes ahead of the handler, whose threads a frozen database can all hold up."""

    def __init__(self, handler: ASGIHandler) -> None:
        self._handler = handler
        self._can_store_moves = SharedCall(can_store_moves, if_late=False)
        self._job_counts = SharedCall[list[Metric]](_job_counts, if_late=[])

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] == "/healthz":
            response: HttpResponse = _health(await self._can_store_moves.result())
        elif scope["path"] == "/metrics" and _has_token(_authorization(scope)):
            response = await asyncio.to_thread(_figures, await self._job_counts.result())
        else:
            await self._handler(scope, receive, send)
            return
        await self._handler.send_response(response, send)


def healthz(request: HttpRequest) -> JsonResponse:
    return _health(can_store_moves())


def metrics(request: HttpRequest) -> HttpResponse:
    if _has_token(request.headers.get("Authorization", "")):
        return _figures(_job_counts())
    response = HttpResponse("Not found.\n", "text/plain", status=404)
    add_never_cache_headers(response)
    return response


_ROUTES = {"/healthz": healthz, "/metrics": metrics}


def operator_routes(get_response: GetResponse) -> GetResponse:
    """Probes come straight to a process's address, so they skip the host and HTTPS checks."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if is_from_doctor(request):
            return echo(request)
        return _ROUTES.get(request.path, get_response)(request)

    return middleware


def _health(is_well: bool) -> JsonResponse:
    response = JsonResponse({"status": "ok"}) if is_well else json_refusal(StorageAwayError())
    add_never_cache_headers(response)
    return response


def _authorization(scope: Any) -> bytes:
    return bytes(dict(scope["headers"]).get(b"authorization", b""))


def _has_token(authorization: str | bytes) -> bool:
    token = settings.FEWEST_METRICS_TOKEN
    return bool(token) and constant_time_compare(authorization, f"Bearer {token}")


def _figures(job_counts: list[Metric]) -> HttpResponse:
    registry = CollectorRegistry()
    registry.register(_SiteWide(job_counts))
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    response = HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)
    add_never_cache_headers(response)
    return response


class _SiteWide(Collector):
    """The figures that are read from the cache and the database, and so cover every process."""

    def __init__(self, job_counts: list[Metric]) -> None:
        self._job_counts = job_counts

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
        yield from self._job_counts


def _job_counts() -> list[Metric]:
    jobs = GaugeMetricFamily("fewest_jobs", "Jobs not yet done.", labels=["job"])
    failing = GaugeMetricFamily("fewest_jobs_failing", "Those that have failed.", labels=["job"])
    counts = Job.objects.values_list("name").annotate(
        all=Count("pk"), failed=Count("pk", filter=~Q(last_error=""))
    )
    try:
        for name, count, failed in counts:
            jobs.add_metric([name], count)
            failing.add_metric([name], failed)
    except (DatabaseError, InterfaceError):
        return []  # The other figures are most needed in an outage.
    return [jobs, failing]
