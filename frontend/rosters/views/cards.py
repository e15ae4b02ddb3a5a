"""Printing sign-in cards, and making new ones."""

import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend.leagues.access import account_of, chosen_ids, league_button, signed_in
from frontend.rosters.printing_key import printing_key, with_printing_key
from games.errors import NotAllowedError, NotFoundError
from games.leagues.queries import owned_league
from games.rosters.actions.cards import renew_cards
from games.rosters.codes import groups_of
from games.rosters.queries import Card, cards_version, printable_cards, roster_of
from games.web.versions import seen_version

_THIS_COMPUTER = ("localhost", "127.0.0.1", "[::1]")


@never_cache
@require_safe
@signed_in
@with_printing_key
def sheet(request: HttpRequest, league_id: str) -> HttpResponse:
    """The cards that this browser made last or, with `?all`, all that it can print."""
    league = owned_league(league_id, account_of(request))
    roster = roster_of(league, account_of(request))
    cards = printable = list(printable_cards(roster, printing_key(request)))
    if printable and "all" not in request.GET:
        latest = max(card.place.pupil.card_made_at for card in printable)
        cards = [card for card in printable if card.place.pupil.card_made_at == latest]
    origin = settings.FEWEST_PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    address, host = origin + reverse("card"), origin.partition("://")[2]
    context = {
        "league": league,
        "cards": [_drawn(card, address) for card in cards],
        "printable": len(printable),
        "address": address.removeprefix("https://"),
        "is_local": split_domain_port(host)[0] in _THIS_COMPUTER,
    }
    return render(request, "rosters/cards.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@league_button
@with_printing_key
def renew(request: HttpRequest, league_id: str) -> HttpResponse:
    """A GET asks who needs a new card."""
    by = account_of(request)
    league = owned_league(league_id, by)
    if request.method != "POST":
        roster = roster_of(league, by)
        places = [place for place in roster if place.may_make_card]
        context = {"league": league, "places": places, "version": cards_version(roster)}
        return render(request, "rosters/renew.html", context)
    if not (player_ids := chosen_ids(request)):
        messages.error(request, _("Tick the pupils who need a new card."))
        return redirect("roster-renew", league.pk)
    try:
        renew_cards(league, player_ids, by, printing_key(request), seen_version(request))
    except (NotAllowedError, NotFoundError) as error:
        outcome = _("No card was made.")
        messages.error(request, f"{error.message} {outcome}")
        return redirect("roster", league.pk)
    return redirect("roster-cards", league.pk)


def _drawn(card: Card, address: str) -> dict[str, str]:
    """The code follows a #, so no browser sends it to a server, a log or another site."""
    # Any mask is valid, and trying all eight would take most of the page's time.
    qr = segno.make_qr(f"{address}#{card.code}", error="m", mask=2)
    return {
        "name": card.place.membership.shown_name,
        "account": card.place.player.name,
        "code": "-".join(groups_of(card.code)),
        "qr": qr.svg_data_uri(light="#fff", omitsize=True),
    }
