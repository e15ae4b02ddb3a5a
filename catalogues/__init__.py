"""Keeps the translations in step with the source, in Python alone. docs/languages.md says how."""
