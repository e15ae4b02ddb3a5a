"""The web process: its server, its HTTP handler, static files and probes."""
