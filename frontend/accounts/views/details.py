"""The account page, and the changes that it leads to."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import RedirectURLMixin
from django.forms import Form
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView, View

from frontend.accounts.forms import (
    ChangePasswordForm,
    ConfirmForm,
    EmailForm,
    PrivacyForm,
    RenameForm,
)
from frontend.accounts.views.addresses import ask_to_verify
from frontend.accounts.views.base import ActionView, PlayerRequired, can_send_mail
from games.accounts.actions.deleting import delete_player
from games.accounts.actions.names import rename
from games.accounts.actions.passwords import change_password, set_email
from games.accounts.actions.privacy import set_private
from games.accounts.limits import PRIVACY_CHANGES
from games.accounts.names import RENAMED_PREFIX
from games.accounts.proofs import PASSWORD, record_proof
from games.accounts.queries.export import export_json
from games.accounts.queries.inboxes import has_verified_address
from games.providers.queries import ways_of
from games.runs.actions.settling import settle_overdue
from games.web.limits import Limit

RENAMES = Limit(
    "changes of name", most=20, seconds=3600, refusal=gettext_noop("Too many changes of name.")
)
DOWNLOADS = Limit("downloads", most=10, seconds=600, refusal=gettext_noop("Too many downloads."))


@method_decorator(never_cache, name="dispatch")
class AccountView(PlayerRequired, TemplateView):
    template_name = "accounts/account.html"
    guests_too = cards_too = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        ways = ways_of(self.player)
        return super().get_context_data(
            can_send_mail=can_send_mail(),
            is_verified=has_verified_address(self.player),
            has_providers=bool(ways),
            linked=[way.name for way in ways if way.link],
            was_renamed=self.player.name.startswith(RENAMED_PREFIX),
            token_count=self.player.tokens.count(),
            **kwargs,
        )


class RenameView(PlayerRequired, ActionView):
    template_name = "accounts/rename.html"
    form_class = RenameForm

    def form_valid(self, form: Form) -> HttpResponse:
        RENAMES.spend_for(str(self.player.pk))
        rename(self.player, form.cleaned_data["name"])
        messages.success(self.request, _("Your name is changed, here and on every leaderboard."))
        return super().form_valid(form)


class PrivacyView(PlayerRequired, ActionView):
    template_name = "accounts/privacy.html"
    form_class = PrivacyForm

    def get_initial(self) -> dict[str, Any]:
        return {"private": not self.player.is_private}

    def form_valid(self, form: Form) -> HttpResponse:
        PRIVACY_CHANGES.spend_for(str(self.player.pk))
        set_private(self.player, form.cleaned_data["private"])
        if self.player.is_private:
            done = _("Only your leagues can now see your name and results.")
        else:
            done = _("Everyone can now see your name and results.")
        messages.success(self.request, done)
        return super().form_valid(form)


class ChangePasswordView(PlayerRequired, RedirectURLMixin, ActionView):
    next_page = "account"
    template_name = "accounts/change_password.html"
    form_class = ChangePasswordForm

    def form_valid(self, form: Form) -> HttpResponse:
        self.confirm_password(form)
        if self.player.has_usable_password():
            done = _("Your password is changed. Other devices are signed out.")
        else:
            done = _("Your password is set. Other devices are signed out.")
        change_password(self.player, form.cleaned_data["password"], staying=self.request)
        record_proof(self.request, self.player, PASSWORD)
        messages.success(self.request, done)
        return super().form_valid(form)


class EmailView(PlayerRequired, ActionView):
    template_name = "accounts/email.html"
    form_class = EmailForm

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.player.email}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            can_send_mail=can_send_mail(), is_verified=has_verified_address(self.player), **kwargs
        )

    def form_valid(self, form: Form) -> HttpResponse:
        self.confirm_password(form)
        email = form.cleaned_data["email"]
        set_email(self.player, email)
        done = _("Your address is saved.") if email else _("Your address is removed.")
        messages.success(self.request, done)
        ask_to_verify(self.request, self.player)
        return super().form_valid(form)


@method_decorator(never_cache, name="dispatch")
class DownloadView(PlayerRequired, View):
    guests_too = cards_too = True

    def get(self, request: HttpRequest) -> StreamingHttpResponse:
        DOWNLOADS.spend_for(str(self.player.pk))
        filename = f"fewest-{timezone.localdate()}.json"
        settle_overdue(self.player.runs.all())
        return StreamingHttpResponse(
            export_json(self.player),
            content_type="application/json",
            headers={"Content-Disposition": f'attachment; filename="{filename}"'},
        )


class DeleteView(PlayerRequired, ActionView):
    template_name = "accounts/delete.html"
    guests_too = True

    def get_form_class(self) -> type[Form]:
        return Form if self.player.is_guest else ConfirmForm

    def form_valid(self, form: Form) -> HttpResponse:
        if not self.player.is_guest:
            self.confirm_password(form)
        delete_player(self.player)
        logout(self.request)
        messages.success(self.request, _("All that this site held about you is deleted."))
        return redirect("home")
