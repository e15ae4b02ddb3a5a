"""Curators' drafts: editing, importing and scheduling them, and the log of who saw what."""
