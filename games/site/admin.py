"""The site's own settings, for admins only."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django import forms
from django.conf import settings as django_settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone

from games.errors import ChangedError
from games.site import forms as site_forms
from games.site.actions import invitations, settings
from games.site.models import Invitation, PageKind
from games.site.queries import page_text, stored_settings, version_of
from games.staff.base import page, refusals_into, route
from games.staff.site import staff_site
from games.web.versions import seen_version

# No such permission is ever made, so no group can be given it, and only an admin passes.
ADMINS_ONLY = "games.change_sitesettings"
INVITATIONS_A_PAGE = 50


def overview(request: HttpRequest) -> HttpResponse:
    pages = [(kind, page_text(kind).is_default) for kind in PageKind]
    return page(request, "site/overview", "Site", stored=stored_settings(), pages=pages)


def identity(request: HttpRequest) -> HttpResponse:
    stored = stored_settings()
    initial = {"name": stored.name, "contact": stored.contact}
    form = site_forms.IdentityForm(request.POST or None, initial=initial)
    version = version_of(stored, *settings.IDENTITY)
    return _edit(request, "identity", "Name and contact", form, settings.set_identity, version)


def logo(request: HttpRequest) -> HttpResponse:
    if "default" in request.POST:
        settings.set_logo(None, seen_version(request))
        return _done(request, "The site has its default logo again.")
    is_sent = request.method == "POST"
    form = site_forms.LogoForm(request.POST, request.FILES) if is_sent else site_forms.LogoForm()

    def save(logo: Any, seen: str | None) -> None:
        settings.set_logo(logo.read(), seen)

    return _edit(request, "logo", "Logo", form, save, version_of(stored_settings(), *settings.LOGO))


def announcement(request: HttpRequest) -> HttpResponse:
    if "end" in request.POST:
        settings.announce("", seen=seen_version(request))
        return _done(request, "The announcement has ended.")
    stored = stored_settings()
    ends_at = stored.announcement_ends_at if stored.is_announcing else None
    initial = {"text": stored.announcement, "ends_at": ends_at}
    form = site_forms.AnnouncementForm(request.POST or None, initial=initial)
    version = version_of(stored, *settings.ANNOUNCEMENT)
    return _edit(request, "announcement", "Announcement", form, settings.announce, version)


def sign_up(request: HttpRequest) -> HttpResponse:
    stored = stored_settings()
    initial = {field: getattr(stored, field) for field in settings.SIGN_UP}
    form = site_forms.SignUpForm(request.POST or None, initial=initial)
    version = version_of(stored, *settings.SIGN_UP)
    return _edit(request, "sign_up", "Sign-up", form, settings.set_sign_up, version)


def text_page(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in PageKind.values:
        raise Http404
    kind = PageKind(kind)
    if show := request.POST.get("show"):
        settings.show_own_page(kind, show == "own", seen_version(request))
        return _done(request, "Your text is back." if show == "own" else "The default is back.")
    text = page_text(kind)
    form = site_forms.PageForm(request.POST or None, initial={"text": text.shown})
    save = partial(settings.write_page, kind)
    return _edit(request, "page", str(kind.label), form, save, text.version, kind=kind, text=text)


def invitation_list(request: HttpRequest) -> HttpResponse:
    initial = {"expires_at": timezone.now() + timedelta(weeks=2)}
    form = site_forms.InvitationForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_into(form):
            return redirect("admin:site-invitation", invitations.invite(**form.cleaned_data).pk)
    pages = Paginator(Invitation.objects.order_by("-pk"), INVITATIONS_A_PAGE)
    listed = pages.get_page(request.GET.get("page"))
    return page(
        request,
        "site/invitations",
        "Invitations",
        form=form,
        listed=listed,
        stored=stored_settings(),
    )


def invitation(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Invitation, pk=pk)
    if request.method == "POST":
        invitations.revoke(pk)
        return _done(request, "The invitation is revoked. Accounts that it made stay.")
    path = reverse("join", args=[shown.shown_code])
    public_url = django_settings.FEWEST_PUBLIC_URL
    link = public_url + path if public_url else request.build_absolute_uri(path)
    return page(
        request,
        "site/invitation",
        str(shown),
        invitation=shown,
        link=link,
        stored=stored_settings(),
    )


def _edit(
    request: HttpRequest,
    template: str,
    title: str,
    form: forms.Form,
    save: Callable[..., None],
    version: str,
    **context: Any,
) -> HttpResponse:
    """After a clash the page keeps what was typed, and shows what the other admin saved."""
    if form.is_valid():
        with refusals_into(form):
            try:
                save(**form.cleaned_data, seen=seen_version(request))
                return _done(request, "Saved.")
            except ChangedError:
                context["has_clashed"] = True
                raise
    if form.errors and "has_clashed" not in context:
        # A typing error must not quietly move the form on to a version that was never shown.
        version = seen_version(request) or version
    context |= {"form": form, "version": version, "stored": stored_settings()}
    return page(request, f"site/{template}", title, **context)


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(request.path)


staff_site.extra_urls += [
    route(f"site/{pattern}", view, name, ADMINS_ONLY)
    for pattern, view, name in (
        ("", overview, "site"),
        ("name/", identity, "site-identity"),
        ("logo/", logo, "site-logo"),
        ("announcement/", announcement, "site-announcement"),
        ("sign-up/", sign_up, "site-sign-up"),
        ("pages/<slug:kind>/", text_page, "site-page"),
        ("invitations/", invitation_list, "site-invitations"),
        ("invitations/<int:pk>/", invitation, "site-invitation"),
    )
]
