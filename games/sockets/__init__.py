"""The WebSocket side of the service."""
