"""The pages of signing in through an outside provider, and of linking one."""
