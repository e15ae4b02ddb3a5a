"""Wiring only: settings, routes, the ASGI and Celery applications and the command line."""

import fewest_compat

fewest_compat.install()
