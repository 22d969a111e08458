"""The player that sees no face-down card."""
