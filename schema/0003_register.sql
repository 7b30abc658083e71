-- The database owns a tournament, and a player outlives one.

-- Rulings and history

-- Where the tournament's relative paths start.
ALTER TABLE tournament ADD COLUMN folder TEXT;
UPDATE tournament SET folder = served_from;

-- What the tournament's file said when it was last read, for the keys where that is no longer the
-- setting in force. A null value is a key that the file did not have.
CREATE TABLE file_setting (
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    player        TEXT NOT NULL,
    key           TEXT NOT NULL,
    value         TEXT,
    PRIMARY KEY (tournament_id, player, key)
) WITHOUT ROWID;

-- The number that a pairing had before it was taken out of the schedule. It is kept, with its void
-- games, under a number from 1,000,000,000 on.
ALTER TABLE pairing ADD COLUMN former_match INTEGER;

-- The register of players
