"""Checks a closed day of any server from its public API alone. No Django, and no database."""
