"""The roster, and adding to it: paste, confirm what was read, and make the accounts."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.leagues.access import account_of, league_button, signed_in
from frontend.rosters.printing_key import printing_key, with_printing_key
from games.errors import BadInputError, ConflictError, TooManyError
from games.leagues.models import League
from games.leagues.queries import owned_league
from games.rosters.actions.pupils import add_pupils
from games.rosters.models import MAX_NAMES
from games.rosters.pasting import read_roster
from games.rosters.queries import printable_cards, roster_of, roster_version
from games.site.queries import may_add_pupils, site_settings
from games.web.versions import seen_version
from games.words.queries import current_screen


class PasteForm(forms.Form):
    # Not trimmed, because a first cell may be empty and the lines are counted.
    names = forms.CharField(
        label=gettext_lazy("Names"),
        strip=False,
        error_messages={"required": gettext_lazy("Paste the pupils’ names, one a line.")},
        widget=forms.Textarea(
            {"rows": 7, "autocomplete": "off", "spellcheck": "false", "dir": "auto"}
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Translators: Under a box for pupils' names.
        advice = _("Up to %(most)s, one a line. Columns from a spreadsheet will do.")
        self.fields["names"].help_text = advice % {"most": MAX_NAMES}


@never_cache
@require_safe
@signed_in
@with_printing_key
def roster(request: HttpRequest, league_id: str) -> HttpResponse:
    return _roster_page(request, owned_league(league_id, account_of(request)), PasteForm())


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@league_button
@with_printing_key
def read(request: HttpRequest, league_id: str) -> HttpResponse:
    """Show what a paste holds. It changes nothing."""
    league = owned_league(league_id, account_of(request))
    return _confirmation(request, league) if request.POST else redirect("roster", league.pk)


@never_cache
@require_POST
@league_button
@with_printing_key
def add(request: HttpRequest, league_id: str) -> HttpResponse:
    maker, names = account_of(request), request.POST.getlist("pupil")
    league = owned_league(league_id, maker)
    try:
        add_pupils(league, maker, names, printing_key(request), seen_version(request))
    except (BadInputError, ConflictError, TooManyError) as error:
        # Where the roster has changed, the ticks are worked out afresh.
        ticked = None if error.code == "changed" else names
        return _confirmation(request, league, refusal=error.message, ticked=ticked)
    return redirect("roster-cards", league.pk)


def _confirmation(request: HttpRequest, league: League, **context: Any) -> HttpResponse:
    form = PasteForm(request.POST)
    if not (form.is_valid() and may_add_pupils(account_of(request), site_settings())):
        return _roster_page(request, league, form)
    version, listed = roster_version(league), league.listed_names().values()
    chosen = request.POST.getlist("column")
    columns = [int(each) for each in chosen if each.isdecimal() and len(each) < 3]
    try:
        reading = read_roster(form.cleaned_data["names"], listed, columns, current_screen())
    except BadInputError as error:
        form.add_error("names", error.message)
        return _roster_page(request, league, form)
    if context.get("ticked") is None:
        context["ticked"] = reading.names
    context |= {"league": league, "form": form, "reading": reading, "version": version}
    return render(request, "rosters/confirm.html", {**context, "columns": columns})


def _roster_page(request: HttpRequest, league: League, form: PasteForm) -> HttpResponse:
    places = roster_of(league, account_of(request))
    context = {
        "league": league,
        "is_owner": True,
        "form": form,
        "places": places,
        "can_add": may_add_pupils(account_of(request), site_settings()),
        "can_print": any(printable_cards(places, printing_key(request))),
        "can_renew": any(place.may_make_card for place in places),
    }
    return render(request, "rosters/roster.html", context)
