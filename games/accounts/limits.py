from games.web.limits import Limit

NEW_PLAYERS = Limit("new players", most=1000, seconds=600)
SIGN_INS = Limit("sign-in attempts", most=1000, seconds=600)
# Each one rewrites all of a player's leaderboard rows.
PRIVACY_CHANGES = Limit("changes of privacy", most=20, seconds=3600)
