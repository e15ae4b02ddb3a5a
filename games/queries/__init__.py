"""Every read that more than one caller needs."""
