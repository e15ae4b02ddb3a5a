"""Signing in through the OpenID Connect providers that the host configures."""
