"""The rankings server (extra `server`)."""
