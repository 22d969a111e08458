"""A compiled model of real moves, for finding short lines and for playing without foresight."""
