CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, so nothing passes to a later account
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    points INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX accounts_by_points ON accounts (points DESC, id) WHERE points > 0;

CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    account INTEGER NOT NULL,
    expires INTEGER NOT NULL  -- Unix time
) WITHOUT ROWID;

CREATE INDEX tokens_by_account ON tokens (account);

CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of arrival, which breaks the last tie
    game TEXT NOT NULL UNIQUE,
    fingerprint TEXT NOT NULL UNIQUE,
    account INTEGER NOT NULL,
    draw INTEGER NOT NULL,
    deal INTEGER NOT NULL,
    score INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    clock INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    received_at TEXT NOT NULL
);

CREATE INDEX results_by_account ON results (account, draw, deal);

CREATE TABLE exports (
    result INTEGER PRIMARY KEY,
    zlib BLOB NOT NULL
);

-- Each account's best result on each board, kept as results arrive so that a page is one range.
CREATE TABLE bests (
    account INTEGER NOT NULL,
    board TEXT NOT NULL,
    score INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    clock INTEGER NOT NULL,
    result INTEGER NOT NULL,
    PRIMARY KEY (account, board)
) WITHOUT ROWID;

CREATE INDEX bests_in_order ON bests (board, score DESC, moves, clock, result);

CREATE TRIGGER account_takes_its_data AFTER DELETE ON accounts
BEGIN
    DELETE FROM tokens WHERE account = OLD.id;
    DELETE FROM bests WHERE account = OLD.id;
    DELETE FROM exports WHERE result IN (SELECT id FROM results WHERE account = OLD.id);
    DELETE FROM results WHERE account = OLD.id;
END;
