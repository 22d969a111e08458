"""The card table: one controller and one set of web modules for the notebook and the window."""
