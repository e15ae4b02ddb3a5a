from games.web.limits import Limit

NEW_RUNS = Limit("new runs", most=3000, seconds=600)
