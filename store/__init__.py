"""SQLite: the log, its caches, vetted deals, options and the rankings."""
