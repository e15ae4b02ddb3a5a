from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from games.accounts.queries.callers import visitor
from games.web.language import COPIED, View, browsers_language, is_offered, keep_choice
from games.web.middleware import GetResponse

_TO_COPY = "fewest.language"


class ChosenLanguage:
    """Pages follow the language that their player chose, in whichever browser they chose it.

    The choice is copied to the cookie, which is all that sockets and the API look at. The copy
    goes when the choice does, or the player, so the next person in that browser does not get it.
    """

    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if _TO_COPY in request.META and settings.LANGUAGE_COOKIE_NAME not in response.cookies:
            keep_choice(response, request.META[_TO_COPY], copied=True)
        return response

    def process_view(self, request: HttpRequest, view: View, *_: Any) -> None:
        if request.path.startswith(("/api/", "/admin/")) or hasattr(view, "is_same_for_everyone"):
            return
        player = visitor(request) if settings.SESSION_COOKIE_NAME in request.COOKIES else None
        cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        if player and is_offered(player.language):
            translation.activate(player.language)
            if cookie.removesuffix(COPIED) != player.language:
                request.META[_TO_COPY] = player.language
        elif cookie.endswith(COPIED):
            translation.activate(browsers_language(request))
            request.META[_TO_COPY] = ""
