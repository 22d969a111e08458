ALTER TABLE games ADD COLUMN passes INTEGER;  -- NULL for no limit
ALTER TABLE games ADD COLUMN money INTEGER;   -- NULL unless the rules are Vegas
ALTER TABLE games ADD COLUMN moved_at TEXT;   -- the time of the last move, if there was one
-- The times at which restarts ended attempts with a move in them, separated by spaces.
ALTER TABLE games ADD COLUMN restarted_at TEXT NOT NULL DEFAULT '';

UPDATE games SET moved_at = (
    SELECT at FROM events WHERE game = games.game AND type IN ('moved', 'redone')
    ORDER BY seq DESC LIMIT 1
);

UPDATE games SET restarted_at = (
    SELECT coalesce(group_concat(at, ' '), '') FROM (
        SELECT at FROM events AS restart WHERE game = games.game AND type = 'restarted'
        AND 'moved' = (
            SELECT type FROM events WHERE game = restart.game AND seq < restart.seq
            AND type IN ('moved', 'restarted') ORDER BY seq DESC LIMIT 1
        ) ORDER BY seq
    )
) WHERE attempts > (moves > 0);

DROP INDEX games_by_rank;
CREATE INDEX games_by_rank ON games (draw, passes, score DESC, moves, clock, last_at)
WHERE won AND ranked;

DROP VIEW leaderboard;
CREATE VIEW leaderboard AS
SELECT draw,
       row_number() OVER (PARTITION BY draw ORDER BY score DESC, moves, clock, last_at) AS rank,
       player, score, moves, clock / 1000.0 AS seconds, hints, deal, last_at AS won_at, game
FROM games WHERE won AND ranked AND passes IS NULL;

DROP VIEW points;
CREATE VIEW points AS
SELECT player, draw, count(DISTINCT deck) * (CASE draw WHEN 1 THEN 1 ELSE 2 END) AS points
FROM games WHERE won AND ranked AND passes IS NULL GROUP BY player, draw;
