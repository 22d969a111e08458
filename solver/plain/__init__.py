"""The search with few prunings: for a limit on passes, and as a second opinion."""
