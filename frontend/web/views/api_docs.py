from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.web.api.reference import operations_by_subject


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "web/api_docs/index.html", {"subjects": operations_by_subject()})
