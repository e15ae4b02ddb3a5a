from django.urls import path

from frontend.rosters.views import cards, pasting, pupils, signing_in

_ROSTER = "leagues/<str:league_id>/roster"

urlpatterns = [
    path(_ROSTER, pasting.roster, name="roster"),
    path(f"{_ROSTER}/read", pasting.read, name="roster-read"),
    path(f"{_ROSTER}/add", pasting.add, name="roster-add"),
    path(f"{_ROSTER}/cards", cards.sheet, name="roster-cards"),
    path(f"{_ROSTER}/new-cards", cards.renew, name="roster-renew"),
    path(f"{_ROSTER}/<int:player_id>", pupils.pupil, name="pupil"),
    path(f"{_ROSTER}/<int:player_id>/delete", pupils.delete, name="pupil-delete"),
    path("card", signing_in.CardView.as_view(), name="card"),
    path("card/password", signing_in.TakeOverView.as_view(), name="take-over"),
]
