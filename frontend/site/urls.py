from django.urls import path

from frontend.site.views import announcement, crawlers, identity, invitations, pages
from games.site.models import PageKind

urlpatterns = [
    *(path(kind.value, pages.text_page, {"page": kind}, f"page-{kind}") for kind in PageKind),
    path("join/<str:code>", invitations.join, name="join"),
    path("announcement/dismiss", announcement.dismiss, name="dismiss-announcement"),
    path("manifest.json", identity.manifest, name="manifest"),
    path("logo/<slug:kind>.png", identity.logo, name="logo"),
    path("preview.png", identity.preview, name="site-preview"),
    path("robots.txt", crawlers.robots, name="robots"),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
]
