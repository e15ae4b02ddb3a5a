from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from games.accounts.queries.callers import visitor
from games.web.language import View, is_offered, keep_choice
from games.web.middleware import GetResponse

_CHOICE = "fewest.language"


class ChosenLanguage:
    """Pages follow the language that their player chose, in whichever browser they chose it.

    The choice is copied to the cookie, which is all that sockets and the API look at.
    """

    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        name, chosen = settings.LANGUAGE_COOKIE_NAME, request.META.get(_CHOICE)
        if chosen and chosen != request.COOKIES.get(name) and name not in response.cookies:
            keep_choice(response, chosen)
        return response

    def process_view(self, request: HttpRequest, view: View, *_: Any) -> None:
        if request.path.startswith(("/api/", "/admin/")) or hasattr(view, "is_same_for_everyone"):
            return
        has_session = settings.SESSION_COOKIE_NAME in request.COOKIES
        if has_session and (player := visitor(request)) and is_offered(player.language):
            translation.activate(player.language)
            request.META[_CHOICE] = player.language
