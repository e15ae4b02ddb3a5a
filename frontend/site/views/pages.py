from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from frontend.site.stored import stored_context
from games.site.markdown import STORED_MARKER, page_html
from games.site.models import PageKind
from games.site.queries import page_text, site_settings

_NAME = "{name}"


@require_safe
def text_page(request: HttpRequest, page: PageKind) -> HttpResponse:
    # The name goes in after the Markdown is read, so that it can never be taken for any.
    name = format_html("<bdi>{}</bdi>", site_settings().name)
    text = page_text(page)
    parts = page_html(text.shown).partition(STORED_MARKER)
    before, marker, after = (part.replace(_NAME, name) for part in parts)
    stored = render_to_string("site/_stored.html", stored_context()) if marker else ""
    context = {
        "kind": page,
        "body": mark_safe(before + stored + after),
        "is_own": not text.is_default,
    }
    return render(request, "site/page.html", context)
