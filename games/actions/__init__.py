"""Every write. An action is one transaction, and broadcasts once it has committed."""
