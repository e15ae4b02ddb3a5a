from django import template
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.urls import reverse

from frontend.accounts import returning
from games.accounts.models import Player
from games.web.middleware import form_page

register = template.Library()


@register.filter
def account_name(request: HttpRequest | None) -> str:
    """Empty for a guest or a stranger."""
    user = getattr(request, "user", None)
    return user.name if isinstance(user, Player) and not user.is_guest else ""


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, name: str) -> str:
    """The address of "sign-in", "sign-up", "sign-out" or "reset", set to return to this page."""
    request = context.get("request")  # An error page may have no request.
    return returning.url_and_back(request, name) if request else reverse(name)


@register.simple_tag(takes_context=True)
def this_page(context: template.Context) -> str:
    """The address to come back to. A form's answer may have none, so it is the form's page."""
    request = context["request"]
    try:
        return str(form_page(request) or request.get_full_path())
    except BadRequest:  # The form cannot be read, and this is the page that says so.
        return reverse("home")
