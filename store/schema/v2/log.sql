-- What is known of a game outside its chain.
ALTER TABLE logs ADD COLUMN owner TEXT;  -- the name that took it over; NULL for the log's own
ALTER TABLE logs ADD COLUMN label TEXT;  -- another program's name for the deck, such as pysol:24
ALTER TABLE logs ADD COLUMN seen_clock INTEGER;  -- the clock as last seen since the last event
ALTER TABLE logs ADD COLUMN lost INTEGER NOT NULL DEFAULT 0;  -- the player was shown a proof

UPDATE logs SET lost = 1
WHERE game IN (SELECT game FROM games WHERE hints AND NOT won) AND 'hinted' = (
    SELECT type FROM events WHERE game = logs.game AND (
        type IN ('undone', 'restarted')
        OR type = 'hinted' AND instr(payload, '"lost"')
    ) ORDER BY seq DESC LIMIT 1
);
