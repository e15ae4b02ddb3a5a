"""The site's name and logo, as browsers and chat apps fetch them."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.utils.cache import patch_cache_control
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from frontend.site.preview import preview_png
from games.site.addresses import DEFAULT_LOGOS, logo_address, preview_address
from games.site.models import Logo, LogoKind
from games.site.queries import site_settings

_NIGHT = "#1d1740"
_DAY_SECONDS = 24 * 60 * 60


@require_safe
@cache_control(public=True, max_age=60)
def manifest(request: HttpRequest) -> HttpResponse:
    site = site_settings()
    icons = [
        {
            "src": logo_address(site, kind),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for kind, side in ((LogoKind.ICON, 192), (LogoKind.LARGE_ICON, 512))
    ]
    if not site.logo_digest:
        mark = logo_address(site, LogoKind.MARK)
        icons.insert(0, {"src": mark, "sizes": "any", "type": "image/svg+xml"})
    described = {
        "name": site.name,
        "description": _("Daily puzzles won by planning."),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        **dict.fromkeys(("id", "start_url", "scope"), "/"),
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def logo(request: HttpRequest, kind: str) -> HttpResponse:
    """An older address gets the present logo, for a page or an installed app that still has it."""
    if kind not in LogoKind.values:
        raise Http404
    stored = Logo.objects.filter(kind=kind).first()
    if stored is None:
        return redirect(static(DEFAULT_LOGOS[LogoKind(kind)]))
    response = HttpResponse(bytes(stored.png), "image/png")
    if request.GET.get("v") == stored.digest:
        patch_cache_control(response, public=True, max_age=365 * _DAY_SECONDS, immutable=True)
    return response


@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    site = site_settings()
    response = HttpResponse(preview_png(site.name, site.logo_digest), "image/png")
    if request.get_full_path() == preview_address(site):
        patch_cache_control(response, public=True, max_age=_DAY_SECONDS)
    return response
