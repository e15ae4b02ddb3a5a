"""The footer's choice of language, and the words that scripts need."""

from functools import cache
from hashlib import sha256

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import JavaScriptCatalog

from games.accounts.actions.language import choose_language
from games.accounts.queries.callers import visitor
from games.errors import BadInputError, NotAllowedError
from games.web.language import is_offered, keep_choice, same_for_everyone
from games.web.late_forms import is_from_this_site

_YEAR_SECONDS = 365 * 24 * 60 * 60


# A token would make every page set a cookie, so the request's origin is checked in its place.
@csrf_exempt
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    if not is_from_this_site(request):
        raise NotAllowedError(_("The language can be changed only from this site’s own pages."))
    language, back = request.POST.get("language", ""), request.POST.get("next", "")
    if language and not is_offered(language):
        raise BadInputError(_("The site is not offered in that language."))
    if player := visitor(request):
        choose_language(player, language)
    is_own = url_has_allowed_host_and_scheme(back, request.get_host(), request.is_secure())
    response = HttpResponseRedirect(back if is_own else reverse("home"))
    keep_choice(response, language, copied=player is not None)
    return response


@same_for_everyone
@require_safe
@gzip_page
def script_catalogue(request: HttpRequest, language: str) -> HttpResponse:
    if not is_offered(language):
        raise Http404
    response = HttpResponse(_script(language), "text/javascript; charset=utf-8")
    response["Content-Language"] = language
    if request.get_full_path() == catalogue_address(language) and not settings.DEBUG:
        patch_cache_control(response, public=True, max_age=_YEAR_SECONDS, immutable=True)
    return response


@cache
def catalogue_address(language: str) -> str:
    version = sha256(_script(language)).hexdigest()[:12]
    return f"{reverse('script-catalogue', args=[language])}?v={version}"


@cache
def _script(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog(packages=["frontend"]).get(HttpRequest()).content
