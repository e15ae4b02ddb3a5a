"""A pupil's side: signing in with a card, and taking the account over."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.accounts.views.base import ActionView, PlayerRequired
from frontend.accounts.views.sessions import EntranceView
from games.accounts.actions.passwords import MAX_PASSWORD_LENGTH
from games.accounts.actions.players import merge_guest
from games.accounts.queries.callers import visitor
from games.errors import BadInputError
from games.infra.language import isolate
from games.rosters.actions.cards import authenticate_card, take_over

_UNREMEMBERED = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


class CodeForm(forms.Form):
    # Under such a name, a form that comes back late neither shows the code nor keeps it.
    card_password = forms.CharField(
        label=gettext_lazy("Code on your card"),
        max_length=300,
        widget=forms.TextInput(
            {
                **_UNREMEMBERED,
                "autocapitalize": "characters",
                "placeholder": "XXXX-XXXX-XXXX",
                "dir": "ltr",
            }
        ),
    )


class CardForm(CodeForm):
    stay = forms.BooleanField(
        label=gettext_lazy("This device is mine: stay signed in"), required=False
    )


class TakeOverForm(CodeForm):
    password = forms.CharField(
        label=gettext_lazy("Your new password"),
        help_text=gettext_lazy("At least 8 characters."),
        max_length=MAX_PASSWORD_LENGTH,
        strip=False,
        widget=forms.PasswordInput({**_UNREMEMBERED, "autocomplete": "new-password"}),
    )


class CardView(EntranceView):
    """A classroom's computer is shared, so by default nothing is merged and nothing lasts."""

    template_name = "rosters/sign_in.html"
    form_class = CardForm

    def get_form(self, form_class: type[forms.Form] | None = None) -> forms.Form:
        form, guest = super().get_form(form_class), visitor(self.request)
        if guest and guest.is_guest and guest.runs.exists():
            form.fields["my_runs"] = forms.BooleanField(
                label=_("That was me: add the runs to my account"), required=False
            )
            form.fields["seen"] = forms.CharField(
                initial=guest.pk, required=False, widget=forms.HiddenInput
            )
        return form

    def form_valid(self, form: forms.Form) -> HttpResponse:
        given, guest = form.cleaned_data, visitor(self.request)
        try:
            player = authenticate_card(self.request, given["card_password"])
        except BadInputError as error:
            form.add_error("card_password", error.message)
            return self.form_invalid(form)
        if guest and given.get("my_runs") and given["seen"] == str(guest.pk):
            merge_guest(guest, player)
        membership = player.memberships.filter(league=player.pupil.league_id).first()
        if membership:
            self.next_page = reverse("league-events", args=[membership.league_id])
        response = self.enter(player)
        if not given["stay"]:
            self.request.session.set_expiry(0)
        name = membership.shown_name if membership else player.name
        greeting = _("Hello, %(player)s. You are signed in.")
        messages.success(self.request, greeting % {"player": isolate(name)})
        return response


class TakeOverView(PlayerRequired, ActionView):
    template_name = "rosters/take_over.html"
    form_class = TakeOverForm
    cards_too = True

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        player = visitor(request)
        if player and not player.is_guest and not player.signs_in_by_card:
            return redirect("account")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: forms.Form) -> HttpResponse:
        given = form.cleaned_data
        try:
            take_over(self.request, self.player, given["card_password"], given["password"])
        except BadInputError as error:
            form.add_error(
                "card_password" if error.code == "bad_card" else "password", error.message
            )
            return self.form_invalid(form)
        done = _(
            "The account is yours, and your card no longer works. Sign in as %(player)s,"
            " or change that name below."
        )
        messages.success(self.request, done % {"player": isolate(self.player.name)})
        return super().form_valid(form)
