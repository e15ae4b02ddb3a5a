from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.errors import NotAllowedError
from games.site.models import SignUp
from games.site.queries import site_settings, usable_invitation


@require_safe
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link spends nothing, as a chat app opens it too."""
    if site_settings().sign_up != SignUp.INVITATION:
        return redirect("sign-up")
    try:
        invitation = usable_invitation(code)
    except NotAllowedError as refusal:
        context = {"message": refusal.message}
        return render(request, "site/no_invitation.html", context, status=refusal.status)
    return redirect(reverse("sign-up", query={"invitation": invitation.shown_code}))
