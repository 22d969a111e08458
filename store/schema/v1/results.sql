-- A cache of each game's fold: `klondike rebuild` writes it again from the events.
CREATE TABLE IF NOT EXISTS games (
    game TEXT PRIMARY KEY,
    draw INTEGER NOT NULL,
    deal INTEGER,
    deck TEXT NOT NULL,
    player TEXT NOT NULL,
    started_at TEXT NOT NULL,
    last_at TEXT NOT NULL,
    events INTEGER NOT NULL,
    attempts INTEGER NOT NULL,  -- those with a move in them
    moves INTEGER NOT NULL,
    clock INTEGER NOT NULL,     -- milliseconds
    hints INTEGER NOT NULL,
    won INTEGER NOT NULL,
    score INTEGER,
    ranked INTEGER NOT NULL,
    solution_shown INTEGER NOT NULL,
    imported INTEGER NOT NULL,
    forked INTEGER NOT NULL
);

CREATE INDEX IF NOT EXISTS games_by_rank ON games (draw, score DESC, moves, clock, last_at)
WHERE won AND ranked;

CREATE INDEX IF NOT EXISTS games_by_deal ON games (draw, deal);

CREATE INDEX IF NOT EXISTS wins_by_player ON games (player, draw, deck) WHERE won AND ranked;

CREATE VIEW IF NOT EXISTS leaderboard AS
SELECT draw,
       row_number() OVER (PARTITION BY draw ORDER BY score DESC, moves, clock, last_at) AS rank,
       player, score, moves, clock / 1000.0 AS seconds, hints, deal, last_at AS won_at, game
FROM games WHERE won AND ranked;

CREATE VIEW IF NOT EXISTS points AS
SELECT player, draw, count(DISTINCT deck) * (CASE draw WHEN 1 THEN 1 ELSE 2 END) AS points
FROM games WHERE won AND ranked GROUP BY player, draw;

CREATE VIEW IF NOT EXISTS moves AS
SELECT game, seq, at, clock / 1000.0 AS seconds, type,
       json_extract(payload, '$.move') AS move, json_extract(payload, '$.by') AS made_by
FROM events WHERE type IN ('moved', 'undone', 'redone');
