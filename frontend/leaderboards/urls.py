from django.urls import path

from frontend.leaderboards.views import embeds, leaderboards, profiles, winners
from games.web.language import shared_by_language

urlpatterns = [
    path("leaderboards", leaderboards.index, name="leaderboards"),
    path("leaderboards/<str:game>/<str:board>", leaderboards.leaderboard, name="leaderboard"),
    path("players/<str:name>", profiles.profile, name="profile"),
    path("feeds/winners.atom", shared_by_language(winners.winners), name="winners"),
    path("feeds/<str:game>/winners.atom", shared_by_language(winners.winners), name="game-winners"),
    path("embed/<str:game>/<str:board>", shared_by_language(embeds.embed), name="embed"),
    path(
        "embed/leagues/<str:embed_key>/<str:game>/<str:board>",
        shared_by_language(embeds.league_embed),
        name="league-embed",
    ),
]
