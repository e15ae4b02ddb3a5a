"""Adding, naming and removing a passkey."""

from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from frontend.factors.forms import NewPasskeyForm, PasskeyNameForm
from frontend.factors.views.base import ChangeView, challenge_response
from games.factors.actions.changes import add_passkey, rename_passkey, require_room_for_passkey
from games.factors.passkeys import challenge_to_add, new_credential
from games.factors.queries import PASSKEY, factors_of, find_passkey


class AddView(ChangeView):
    template_name = "factors/add_passkey.html"
    form_class = NewPasskeyForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        require_room_for_passkey(self.player)
        if "challenge" in request.GET:
            return challenge_response(request, challenge_to_add(self.player))
        return super().get(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        number = factors_of(self.player, PASSKEY).count() + 1
        # Translators: the name that is suggested for a new passkey.
        suggestion = _("Passkey %(number)s") % {"number": number}
        return {"name": self.request.GET.get("name") or suggestion}

    def form_valid(self, form: Form) -> HttpResponse:
        credential = new_credential(self.player, form.cleaned_data["credential"])
        passkey = add_passkey(self.player, form.cleaned_data["name"], credential)
        return self.added(passkey, _("Your passkey is added."))


class EditView(ChangeView):
    template_name = "factors/passkey.html"
    form_class = PasskeyNameForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "remove" in request.POST:
            return self.remove(kwargs["factor_id"], _("The passkey is removed."))
        return super().post(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        return {"name": find_passkey(self.player, self.kwargs["factor_id"]).data["name"]}

    def form_valid(self, form: Form) -> HttpResponse:
        rename_passkey(self.player, self.kwargs["factor_id"], form.cleaned_data["name"])
        messages.success(self.request, _("The passkey's name is saved."))
        return super().form_valid(form)
