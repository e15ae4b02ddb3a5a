from games.web.limits import Limit

NEW_PLAYERS = Limit("new players", most=1000, seconds=600)
SIGN_INS = Limit("sign-in attempts", most=1000, seconds=600)
