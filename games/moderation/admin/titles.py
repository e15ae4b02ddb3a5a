"""The moderators' record of an event, a series or a league."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.moderation.admin.decisions import log_lines, url_of
from games.moderation.queries import reports_for
from games.moderation.titles import Titled, author_of, kind_of, league_of, title_of
from games.staff.base import page, staff

LATEST = 20


def record(request: HttpRequest, pk: str, model: type[Titled]) -> HttpResponse:
    titled = get_object_or_404(model, pk=pk)
    assert isinstance(titled, Titled)
    reports = reports_for(staff(request)).filter(**{kind_of(titled).noun: titled})
    return page(
        request,
        "moderation/titled",
        title_of(titled),
        reports=reports.order_by("-pk")[:LATEST],
        lines=log_lines(titled.decisions.all()),
        **title_context(titled),
    )


def title_context(titled: Titled) -> dict[str, Any]:
    noun, title = kind_of(titled).noun, title_of(titled)
    retitle = reverse("admin:decide", args=[f"retitle-{noun}", titled.pk])
    return {
        "titled": titled,
        "noun": noun,
        "version": title,
        "league": league_of(titled),
        "author": author_of(titled),
        "record": url_of(titled),
        "retitle": f"{retitle}?{urlencode({'seen': title})}",
    }
