"""The search that sees every card, for the game with no limit on passes."""
