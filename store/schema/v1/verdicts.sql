-- What vetting found: one row for each deal and mode. Data, not a cache.
CREATE TABLE verdicts (
    draw INTEGER NOT NULL CHECK (draw IN (1, 3)),
    deal INTEGER,                -- the deal number, or NULL for a bare deck
    deck TEXT,                   -- a bare deck's 52 cards, or NULL for a numbered deal
    verdict TEXT NOT NULL CHECK (verdict IN ('winnable', 'unwinnable', 'unknown')),
    positions INTEGER NOT NULL,
    seconds REAL NOT NULL,
    budget INTEGER NOT NULL,     -- the limits that were tried: `unknown` is retried only
    memory INTEGER NOT NULL,     -- under larger ones. Memory is in bytes.
    moves TEXT NOT NULL,         -- the winning line, or empty
    CHECK ((deal IS NULL) != (deck IS NULL))
);

CREATE UNIQUE INDEX verdicts_by_deal ON verdicts (draw, deal) WHERE deal IS NOT NULL;

CREATE UNIQUE INDEX verdicts_by_deck ON verdicts (draw, deck) WHERE deck IS NOT NULL;

-- Lists the pool without reading any line.
CREATE INDEX verdicts_by_verdict ON verdicts (draw, verdict, deal);

-- A short line and a difficulty for a winnable deal, worked out on demand.
CREATE TABLE ratings (
    draw INTEGER NOT NULL CHECK (draw IN (1, 3)),
    deal INTEGER NOT NULL,
    par INTEGER NOT NULL,        -- the length of `moves`
    difficulty TEXT NOT NULL,
    moves TEXT NOT NULL,
    PRIMARY KEY (draw, deal)
);

CREATE INDEX ratings_by_difficulty ON ratings (draw, difficulty, deal);
