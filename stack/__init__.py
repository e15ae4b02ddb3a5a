"""The site's four processes on loopback, from locally installed servers. Not part of the wheel."""
