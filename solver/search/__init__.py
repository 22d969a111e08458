"""The search that sees every card, for games with no limit on passes. `solve` is the way in.

It is a depth-first search with restarts and a transposition table, pruned by relaxations: games
that allow every real move and more, so that a position lost in one of them is lost.

model, reach, packing        the position as a few sets of cards
playing, branching, ordering the forced moves, the moves to choose between, and which comes first
weights                      the fitted numbers behind that order
depth_first, path            the main loop and its stack
transpositions, sleep_sets   what is known of the positions and the moves already tried
strategy, relaxing           which relaxations there are, and when each is tried
planning, writing            from the winning path to moves that `core` can replay
workspace                    the memory of one solve

Why no pruning loses a win. Call a move *main* if it moves a column's first face-up card, takes a
card that must be drawn to, or plays from a column to a foundation. Among the wins from a position,
take one with the fewest main moves. Each pruning either keeps the first main move of some such
win, or makes a move that is never undone and loses no win. So they are safe together. Only
sleep sets look at how a position was reached, and they skip nothing but positions proved lost.
"""
