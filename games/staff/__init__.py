"""The admin site, what its sections share, and the staff's roles."""
