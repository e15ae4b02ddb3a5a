"""The HTTP API. A view parses, calls an action or a query, and presents."""
