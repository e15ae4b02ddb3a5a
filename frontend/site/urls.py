from django.urls import path

from frontend.site.views import announcement, crawlers, identity, invitations, pages
from games.site.models import PageKind
from games.web.language import same_for_everyone, shared_by_language

urlpatterns = [
    *(path(kind.value, pages.text_page, {"page": kind}, f"page-{kind}") for kind in PageKind),
    path("join/<str:code>", invitations.join, name="join"),
    path("announcement/dismiss", announcement.dismiss, name="dismiss-announcement"),
    path("manifest.json", shared_by_language(identity.manifest), name="manifest"),
    path("logo/<slug:kind>.png", same_for_everyone(identity.logo), name="logo"),
    path("preview.png", same_for_everyone(identity.preview), name="site-preview"),
    path("robots.txt", same_for_everyone(crawlers.robots), name="robots"),
    path("sitemap.xml", same_for_everyone(crawlers.sitemap), name="sitemap"),
]
