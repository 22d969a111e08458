-- A cache of what a review found about an attempt's line.
CREATE TABLE reviews (
    game TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    line TEXT NOT NULL,
    given_up REAL NOT NULL,  -- the chance that its mistakes gave up
    PRIMARY KEY (game, attempt)
);
