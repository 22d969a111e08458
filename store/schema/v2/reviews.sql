-- A cache of what a review found about an attempt's line.
CREATE TABLE reviews (
    game TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    line TEXT NOT NULL,
    verdict TEXT,
    given_up REAL,
    PRIMARY KEY (game, attempt)
);
