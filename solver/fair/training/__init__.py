"""Making the fair player's weights by self-play."""
