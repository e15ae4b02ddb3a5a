"""Players: guests and accounts, their names and their credentials."""
