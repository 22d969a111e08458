"""Help for a player: hints, the coach, auto-finish and review."""
