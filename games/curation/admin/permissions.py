SEE_SETS = "games.view_draft"
EDIT_SETS = "games.change_draft"
SCHEDULE = "games.change_day"
