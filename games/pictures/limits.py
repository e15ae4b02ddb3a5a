from games.web.limits import Limit

NEW_PICTURES = Limit("new pictures", most=300, seconds=600)
