from django.urls import path

from frontend.leaderboards.views import embeds, leaderboards, profiles, winners

urlpatterns = [
    path("leaderboards", leaderboards.index, name="leaderboards"),
    path("leaderboards/<str:game>/<str:board>", leaderboards.leaderboard, name="leaderboard"),
    path("players/<str:name>", profiles.profile, name="profile"),
    path("feeds/winners.atom", winners.winners, name="winners"),
    path("feeds/<str:game>/winners.atom", winners.winners, name="game-winners"),
    path("embed/<str:game>/<str:board>", embeds.embed, name="embed"),
    path(
        "embed/leagues/<str:embed_key>/<str:game>/<str:board>",
        embeds.league_embed,
        name="league-embed",
    ),
]
