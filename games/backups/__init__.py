"""Copying the site's data out, and back in."""
