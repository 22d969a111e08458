-- Only additions, so that a version 1 server that is still running on the file goes on working.

-- Caches. A missing row is worked out again, from the log or the name, when it is first needed.
CREATE TABLE rhythms (
    result INTEGER PRIMARY KEY,
    gaps BLOB NOT NULL  -- JSON: the milliseconds that each move of a card took
);

CREATE TABLE skeletons (
    account INTEGER PRIMARY KEY,
    skeleton TEXT NOT NULL  -- shared by names that look alike
);

CREATE INDEX accounts_by_skeleton ON skeletons (skeleton);

CREATE INDEX results_by_deal ON results (draw, deal);

-- What the operator took off the boards. A client would otherwise send it again by itself.
CREATE TABLE removals (
    game TEXT NOT NULL,
    name_key TEXT NOT NULL,
    PRIMARY KEY (game, name_key)
) WITHOUT ROWID;

-- One row. By it a running server sees that another process has deleted results.
CREATE TABLE deletions (count INTEGER NOT NULL);

INSERT INTO deletions VALUES (0);

CREATE TRIGGER result_takes_its_data AFTER DELETE ON results
BEGIN
    DELETE FROM exports WHERE result = OLD.id;
    DELETE FROM rhythms WHERE result = OLD.id;
    UPDATE deletions SET count = count + 1;
END;

CREATE TRIGGER account_takes_its_skeleton AFTER DELETE ON accounts
BEGIN
    DELETE FROM skeletons WHERE account = OLD.id;
END;
