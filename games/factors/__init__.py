"""Passkeys and second factors, and the check that guards the admin."""
