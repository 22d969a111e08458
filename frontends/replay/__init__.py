"""Looking back through a log: its timeline, and the notebook and terminal views of it."""
