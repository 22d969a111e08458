"""Winning lines: tidying, shortening and remembering them."""
