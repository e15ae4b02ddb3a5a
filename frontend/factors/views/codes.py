"""The factors that are typed, which only staff have: an app's codes, and recovery codes."""

import textwrap
from typing import Any

import segno
from allauth.mfa.adapter import get_adapter
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from frontend.factors.forms import CodeForm
from frontend.factors.views.base import ChangeView
from games.accounts.models import Player
from games.errors import ConflictError, NotAllowedError, NotFoundError
from games.factors.actions.changes import renew_recovery_codes, save_app
from games.factors.actions.codes import new_app_secret, tested_app
from games.factors.actions.showing import note_shown
from games.factors.queries import APP, factors_of, is_guarded, needs_factor, recovery_of
from games.web.versions import require_unchanged, seen_version

_NEW_SECRET = "new_app_secret"
"""Where the session holds it, as a phone may reload the page on coming back from the app."""


class AppView(ChangeView):
    template_name = "factors/app.html"
    form_class = CodeForm

    def test_func(self) -> bool:
        is_account = super().test_func()
        if is_account and not (needs_factor(self.player) or is_guarded(self.player)):
            raise NotAllowedError(_("An authenticator app guards the admin, and you need none."))
        return is_account

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "remove" not in request.POST:
            return super().post(request, *args, **kwargs)
        app = factors_of(self.player, APP).first()
        if app is None:
            return redirect("factors")
        require_unchanged(seen_version(request), app.pk, _("Your app has been replaced."))
        return self.remove(app.pk, _("The authenticator app is removed."))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        adapter = get_adapter()
        secret = adapter.decrypt(self._secret())
        address = adapter.build_totp_url(self.player, secret)
        return super().get_context_data(
            app=factors_of(self.player, APP).first(),
            key=" ".join(textwrap.wrap(secret, 4)),
            address=address,
            qr=segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True),
            **kwargs,
        )

    def form_valid(self, form: Form) -> HttpResponse:
        app = tested_app(self.player, self._secret(), form.cleaned_data["one_time_password"])
        save_app(self.player, app)
        del self.request.session[_NEW_SECRET]
        return self.added(app, _("Your authenticator app is set up."))

    def _secret(self) -> str:
        return str(self.request.session.setdefault(_NEW_SECRET, new_app_secret()))


class RecoveryView(ChangeView):
    template_name = "factors/recovery.html"
    form_class = Form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if not is_guarded(self.player):
            raise NotFoundError(
                _("Recovery codes come with the second factor of a member of staff.")
            )
        try:
            codes = _unused_codes(self.player)
        except ConflictError:
            codes = []  # The secret key has changed, and this page can make new ones.
        stored = recovery_of(self.player).first()
        return super().get_context_data(codes=codes, version=stored.pk if stored else "", **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        renewed = renew_recovery_codes(self.player, seen_version(self.request))
        note_shown(self.request, self.player, renewed)  # An old code may have let this browser in.
        messages.success(self.request, _("These are your new codes. The old ones no longer work."))
        return redirect(self.request.get_full_path())


class RecoveryFileView(ChangeView):
    http_method_names = ["get", "head"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        codes = _unused_codes(self.player)
        if not codes:
            raise NotFoundError(_("You have no recovery codes."))
        kind = "text/plain; charset=utf-8"
        response = render(request, "factors/recovery.txt", {"codes": codes}, kind)
        response["Content-Disposition"] = 'attachment; filename="recovery-codes.txt"'
        return response


def _unused_codes(player: Player) -> list[str]:
    stored = recovery_of(player).first()
    codes = stored.wrap().get_unused_codes() if stored else []
    return ["-".join(textwrap.wrap(code, 4)) for code in codes]
