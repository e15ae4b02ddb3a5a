"""The Django app, with a package a feature. docs/architecture.md gives their order."""

import fewest_compat

fewest_compat.install()
