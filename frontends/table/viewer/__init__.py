"""The Python half of the viewer: a game and its review as data, and a page that holds both."""
