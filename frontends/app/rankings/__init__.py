"""The rankings client: signing in, and sending wins in the background."""
