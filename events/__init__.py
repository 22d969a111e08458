"""Event types, the commands that cause them, the fold and the audit. Pure."""
