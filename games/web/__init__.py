"""What every route and socket shares: errors, limits, middleware and base classes."""
