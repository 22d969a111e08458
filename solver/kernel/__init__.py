"""The compiled search. docs/solver.md gives the model and the argument for each shortcut."""
