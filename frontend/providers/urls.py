from django.urls import path

from frontend.providers import trips
from frontend.providers.views import entering, linking

urlpatterns = [
    path("sign-in/<slug:provider_id>", entering.begin, name="provider-sign-in"),
    # allauth finds this one by its name.
    path("sign-in/<slug:provider_id>/return", trips.come_back, name="openid_connect_callback"),
    path("sign-up/name", entering.PickNameView.as_view(), name="provider-sign-up"),
    path("account/providers", linking.LinksView.as_view(), name="providers"),
    path(
        "account/providers/<slug:provider_id>/link",
        linking.LinkView.as_view(),
        name="link-provider",
    ),
    path(
        "account/providers/<int:link_id>/unlink",
        linking.UnlinkView.as_view(),
        name="unlink-provider",
    ),
    path(
        "account/providers/<slug:provider_id>/confirm",
        linking.ProveView.as_view(),
        name="prove-by-provider",
    ),
]
