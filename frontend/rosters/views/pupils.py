"""One pupil on a roster: their name, their card and their account."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.leagues.access import account_of, league_button
from frontend.rosters.printing_key import with_printing_key
from games.errors import BadInputError, ConflictError, NotFoundError
from games.infra.language import isolate
from games.leagues.models import MAX_LISTED_NAME_LENGTH, League
from games.leagues.queries import owned_league
from games.rosters.actions.cards import require_card_maker
from games.rosters.actions.pupils import correct_name, delete_pupil
from games.rosters.queries import cards_version, place_of, roster_of
from games.web.fields import TextField
from games.web.versions import seen_version


class ListedNameForm(forms.Form):
    name = TextField(
        label=gettext_lazy("Name on the roster"),
        help_text=gettext_lazy("Only the league’s members see it."),
        max_length=MAX_LISTED_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@league_button
@with_printing_key
def pupil(request: HttpRequest, league_id: str, player_id: int) -> HttpResponse:
    """A POST corrects the name."""
    by = account_of(request)
    league = owned_league(league_id, by)
    form = ListedNameForm(request.POST if request.method == "POST" else None)
    try:
        if form.is_valid() and _correct(request, league, player_id, form):
            return redirect("roster", league.pk)
        place = place_of(league, player_id, by)
    except NotFoundError:
        return _gone(request, league)
    form.initial["name"] = place.membership.listed_name
    version = cards_version(roster_of(league, by))
    context = {"league": league, "place": place, "form": form, "cards_version": version}
    return render(request, "rosters/pupil.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@league_button
def delete(request: HttpRequest, league_id: str, player_id: int) -> HttpResponse:
    """A GET asks whether the owner is sure."""
    by = account_of(request)
    league = owned_league(league_id, by)
    try:
        place = place_of(league, player_id, by)
        if request.method == "POST":
            delete_pupil(league, player_id, by)
            done = _("The account of %(pupil)s is deleted.")
            messages.success(request, done % {"pupil": isolate(place.membership.shown_name)})
            return redirect("roster", league.pk)
    except NotFoundError:
        return _gone(request, league)
    require_card_maker(place)
    return render(request, "rosters/delete.html", {"league": league, "place": place})


def _correct(request: HttpRequest, league: League, player_id: int, form: ListedNameForm) -> bool:
    name = form.cleaned_data["name"]
    try:
        correct_name(league, player_id, name, account_of(request), seen_version(request))
    except (BadInputError, ConflictError) as error:
        form.add_error("name", error.message)
        return False
    done = _("The name is now %(name)s. Their card still works.")
    messages.success(request, done % {"name": isolate(name)})
    return True


def _gone(request: HttpRequest, league: League) -> HttpResponse:
    messages.info(request, _("That pupil is no longer on the roster."))
    return redirect("roster", league.pk)
