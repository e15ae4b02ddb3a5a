"""The one page that moderators work through."""

from collections.abc import Callable

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from games.moderation.admin.decisions import MODERATE
from games.moderation.admin.evidence import evidence_of
from games.moderation.admin.titles import title_context
from games.moderation.cases import Case, cases_for
from games.moderation.models import ReportKind
from games.runs.models import Run
from games.staff.base import page, route, staff
from games.staff.site import staff_site

CASES_A_PAGE = 10
_TABS: dict[str, tuple[str, Callable[[Case], bool]]] = {
    "": ("All", lambda case: True),
    "held": ("Held", lambda case: case.hold is not None),
    "appeals": ("Appeals", lambda case: ReportKind.APPEAL in case.kinds),
    "reports": ("Reports", lambda case: ReportKind.COMPLAINT in case.kinds),
    "patterns": ("Patterns", lambda case: ReportKind.PATTERN in case.kinds),
}


def queue(request: HttpRequest) -> HttpResponse:
    cases, chosen = cases_for(staff(request)), request.GET.get("show", "")
    chosen = chosen if chosen in _TABS else ""
    wanted = list(filter(_TABS[chosen][1], cases))
    shown = Paginator(wanted, CASES_A_PAGE).get_page(request.GET.get("page"))
    runs = Run.objects.select_related("player", "day", "event", "puzzle_set").in_bulk(
        [case.run_id for case in shown if case.run_id]
    )
    entries = []
    for case in shown:
        if run := runs.get(case.run_id):
            evidence = evidence_of(run, over_days=ReportKind.PATTERN in case.kinds)
            entries.append({"case": case, "player": run.player, "run": run, "evidence": evidence})
        elif case.reports and (titled := case.reports[0].titled):
            entries.append({"case": case, **title_context(titled)})
        elif case.reports:
            entries.append({"case": case, "player": case.reports[0].player})
    return page(
        request,
        "moderation/queue",
        "Queue",
        tabs=[(key, label, sum(map(holds, cases))) for key, (label, holds) in _TABS.items()],
        chosen=chosen,
        shown=shown,
        entries=entries,
    )


staff_site.extra_urls.append(route("queue/", queue, "queue", MODERATE))
staff_site.queues["cases"] = cases_for
