"""Library and Game, and their clients: the table, the command line and the rankings."""
