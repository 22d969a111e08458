"""`Library`, `Game` and the other use cases, with no screen."""
