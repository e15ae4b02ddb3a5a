from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from frontend.runs.offers import Offer, next_offer
from frontend.runs.views.guides import needs_lesson
from games.accounts.queries.callers import visitor
from games.engine.rules import Rules

register = template.Library()


@register.inclusion_tag("parts/nav_link.html", takes_context=True)
def nav_link(context: template.Context, name: str, label: str) -> dict[str, Any]:
    """A link of the site's menu, marked on every page of its section."""
    href = reverse(name)
    current = context.get("section") or section(context.get("request"))
    return {"href": href, "label": label, "is_current": href == current}


@register.filter
def section(request: HttpRequest | None) -> str:
    """The first step of a page's path, such as "/leagues". An error page may have no request."""
    return "/".join(request.path.split("/")[:2]) if request else ""


@register.inclusion_tag("runs/_lesson_offer.html", takes_context=True)
def lesson_offer(
    context: template.Context, rules: Rules, come_back: bool = False
) -> dict[str, Any]:
    """Stands beside a button that starts a clock, for those who have never played the game."""
    request = context["request"]
    return {
        "rules": rules,
        "is_needed": needs_lesson(visitor(request), rules.name),
        "back": request.path if come_back else "",
    }


@register.simple_tag(takes_context=True)
def next_play(context: template.Context, rules: Rules) -> Offer:
    return next_offer(visitor(context["request"]), rules)
