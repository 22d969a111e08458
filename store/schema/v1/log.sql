CREATE TABLE events (
    game TEXT NOT NULL,
    seq INTEGER NOT NULL,    -- 1, 2, 3 ... within the game
    type TEXT NOT NULL,
    at TEXT NOT NULL,        -- UTC, ISO 8601
    clock INTEGER NOT NULL,  -- milliseconds of play in the attempt
    payload TEXT NOT NULL,   -- JSON
    hash TEXT NOT NULL,
    PRIMARY KEY (game, seq)
) WITHOUT ROWID;

CREATE TRIGGER events_are_never_updated BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

CREATE TRIGGER events_are_never_deleted BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

-- REPLACE skips the delete trigger on most connections.
CREATE TRIGGER events_are_never_replaced BEFORE INSERT ON events
WHEN EXISTS (SELECT 1 FROM events WHERE game = NEW.game AND seq = NEW.seq)
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

-- Where each log ends, so that one cut short is seen. Data, not a cache.
CREATE TABLE logs (
    id INTEGER PRIMARY KEY,  -- the order of arrival, which the system time cannot upset
    game TEXT NOT NULL UNIQUE,
    events INTEGER NOT NULL,
    last_hash TEXT NOT NULL,
    imported INTEGER NOT NULL,
    turn INTEGER NOT NULL    -- highest for the game played last; 0 for an import not yet played
);

CREATE INDEX logs_by_turn ON logs (turn);
