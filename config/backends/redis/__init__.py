"""One REDIS_URL for two clients, and whether its server will do."""
