-- A verdict is now for a deal and its rules, and holds all that was worked out about the deal.
-- `passes` is 0 for no limit. Each of the others is NULL until it has been asked for:
--   checked, check_memory   whether a second search proved `unwinnable` too, and in what memory
--   difficulty, casual_wins the label, and the casual player's wins in 1,000 games
--   fair, fair_player       whether the fair player won, and which version of it played
--   short_moves             a short winning line, whose length is the par
ALTER TABLE verdicts ADD COLUMN passes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE verdicts ADD COLUMN checked INTEGER;
ALTER TABLE verdicts ADD COLUMN check_memory INTEGER;
ALTER TABLE verdicts ADD COLUMN difficulty TEXT;
ALTER TABLE verdicts ADD COLUMN casual_wins INTEGER;
ALTER TABLE verdicts ADD COLUMN fair INTEGER;
ALTER TABLE verdicts ADD COLUMN fair_player INTEGER;
ALTER TABLE verdicts ADD COLUMN short_moves TEXT;

UPDATE verdicts SET (difficulty, short_moves) = (
    SELECT difficulty, moves FROM ratings WHERE (draw, deal) = (verdicts.draw, verdicts.deal)
) WHERE (draw, deal) IN (SELECT draw, deal FROM ratings);

DROP TABLE ratings;

-- Version 1 kept these in a table of this name, which people's own queries may read.
CREATE VIEW ratings AS
SELECT draw, deal, length(short_moves) - length(replace(short_moves, ' ', '')) + 1 AS par,
       difficulty, short_moves AS moves
FROM verdicts
WHERE passes = 0 AND deal IS NOT NULL AND difficulty IS NOT NULL AND short_moves IS NOT NULL;

DROP INDEX verdicts_by_deal;
CREATE UNIQUE INDEX verdicts_by_deal ON verdicts (draw, passes, deal) WHERE deal IS NOT NULL;

DROP INDEX verdicts_by_deck;
CREATE UNIQUE INDEX verdicts_by_deck ON verdicts (draw, passes, deck) WHERE deck IS NOT NULL;

-- These two list a pool without reading any line.
DROP INDEX verdicts_by_verdict;
CREATE INDEX verdicts_by_verdict ON verdicts (draw, passes, verdict, deal);

CREATE INDEX verdicts_by_grade ON verdicts (draw, passes, difficulty, deal, fair, fair_player)
    WHERE difficulty IS NOT NULL;
