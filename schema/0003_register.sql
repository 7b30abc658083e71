-- The database owns a tournament, and a player outlives one.

-- A mark of each key that links have been made with, from which the key cannot be had.
CREATE TABLE link_key (mark TEXT PRIMARY KEY) WITHOUT ROWID;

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

CREATE INDEX pairing_round ON pairing (tournament_id, round);

-- The ending that the organiser, an absence or a test gave a match. `ending` is the one in force,
-- which also follows from who has left.
ALTER TABLE pairing ADD COLUMN ruling TEXT NOT NULL DEFAULT 'none';
UPDATE pairing SET ruling = 'closed' WHERE ending = 'closed';
WITH ruled AS (
    SELECT p.tournament_id, p.match,
           p.ending <> 'second-defaulted' AS first_lost, p.ending <> 'first-defaulted' AS second_lost,
           a.status = 'active' AS first_stays, b.status = 'active' AS second_stays,
           EXISTS (SELECT 1 FROM game g WHERE g.tournament_id = p.tournament_id
                   AND g.match = p.match AND g.reason = 'absent' AND NOT g.void)
           OR (p.tournament_id, p.match, p.ending) IN (
               SELECT tournament_id, match, substr(new_value, length(rtrim(new_value,
                      'abcdefghijklmnopqrstuvwxyz-')) + 1)
               FROM correction WHERE field = 'score') AS is_recorded
    FROM pairing p
    JOIN entry a ON a.tournament_id = p.tournament_id AND a.position = p.first
    JOIN entry b ON b.tournament_id = p.tournament_id AND b.position = p.second
    WHERE p.ending LIKE '%-defaulted'
)
UPDATE pairing SET ruling = CASE
    WHEN is_recorded OR (first_lost AND first_stays AND second_lost AND second_stays) THEN ending
    WHEN first_lost AND first_stays THEN 'first-defaulted'
    WHEN second_lost AND second_stays THEN 'second-defaulted'
    ELSE 'none' END
FROM ruled WHERE ruled.tournament_id = pairing.tournament_id AND ruled.match = pairing.match;

-- Void only because its match is over without it. It counts again if the match comes to it.
ALTER TABLE game ADD COLUMN surplus INTEGER NOT NULL DEFAULT 0 CHECK (surplus IN (0, void));

-- Of an unfinished game that has left its table: the time that the person to act had used since the
-- last action. His next action includes it.
ALTER TABLE game ADD COLUMN turn_spent_ms INTEGER NOT NULL DEFAULT 0;

-- Entered scores that no longer count: replaced, reopened, or void with a player's games.
CREATE TABLE void_score (
    id              INTEGER PRIMARY KEY,
    tournament_id   INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    match           INTEGER NOT NULL,
    first_wins      INTEGER NOT NULL,
    second_wins     INTEGER NOT NULL,
    draws           INTEGER NOT NULL,
    double_forfeits INTEGER NOT NULL,
    entered_at      INTEGER NOT NULL
);
CREATE INDEX void_score_match ON void_score (tournament_id, match);

-- Where the reason is gomokud's own, its code among the words.
ALTER TABLE correction ADD COLUMN reason_code TEXT;
UPDATE correction SET reason_code = CASE reason
    WHEN 'by the organiser' THEN 'reason-organiser'
    WHEN 'the match was decided before it' THEN 'reason-decided-before'
    WHEN 'the match is over' THEN 'reason-match-over'
    WHEN 'not checked in' THEN 'reason-not-checked-in'
    WHEN 'disqualified' THEN 'reason-disqualified'
    WHEN 'replayed' THEN 'reason-replayed'
    WHEN 'accepted with --accept-changes' THEN 'reason-accepted' END;
CREATE INDEX correction_tournament ON correction (tournament_id);

-- A result counts from Black's side, and games that share a number may differ in who had it.
ALTER TABLE correction ADD COLUMN black_side INTEGER CHECK (black_side IN (0, 1));
UPDATE correction SET black_side =
    (SELECT min(g.black_side) FROM game g
     WHERE g.tournament_id = correction.tournament_id AND g.match = correction.match
       AND g.number = correction.game
     GROUP BY g.number HAVING min(g.black_side) = max(g.black_side))
WHERE game IS NOT NULL;
-- Tie-breaks, forfeits and repeated games

-- The `tiebreak_edition` in force while no setting names one: a Swiss keeps that under which it began.
ALTER TABLE tournament ADD COLUMN kept_edition TEXT;
UPDATE tournament SET kept_edition = '2024' WHERE format = 'swiss';

-- Equal for games with the same moves, and null without any. daemon/store/games/games.c fills it,
-- for the games of an older database too.
ALTER TABLE game ADD COLUMN moves_hash INTEGER;
DROP INDEX game_result;
CREATE INDEX game_result ON game (tournament_id, match, number, void, result, black_side, moves_hash);

-- A cache that spares a report the reading of every game: the matches that have, or once had, two
-- games with the same moves. The index is by match, so that storing a game writes no distant page.
CREATE TABLE repeating_match (
    tournament_id INTEGER NOT NULL,
    match         INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, match),
    FOREIGN KEY (tournament_id, match) REFERENCES pairing ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX game_moves ON game (tournament_id, match, moves_hash) WHERE moves_hash IS NOT NULL;

CREATE TRIGGER repeat_of_new_game AFTER INSERT ON game
WHEN EXISTS (SELECT 1 FROM game WHERE tournament_id = NEW.tournament_id AND match = NEW.match
             AND moves_hash = NEW.moves_hash AND id <> NEW.id) BEGIN
    INSERT INTO repeating_match VALUES (NEW.tournament_id, NEW.match) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER repeat_of_changed_game AFTER UPDATE OF tournament_id, match, moves_hash ON game
WHEN EXISTS (SELECT 1 FROM game WHERE tournament_id = NEW.tournament_id AND match = NEW.match
             AND moves_hash = NEW.moves_hash AND id <> NEW.id) BEGIN
    INSERT INTO repeating_match VALUES (NEW.tournament_id, NEW.match) ON CONFLICT DO NOTHING;
END;

-- The games of a test that a shard has its share of; a merged test has only the last of all.
ALTER TABLE tournament ADD COLUMN wave_first INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournament ADD COLUMN wave_last INTEGER NOT NULL DEFAULT 0;

-- The SQL twin of reason_is_forfeit().
CREATE TABLE forfeit_reason (reason TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO forfeit_reason VALUES ('time'), ('illegal-move'), ('crash'), ('memory'), ('disk'),
    ('absent');

-- A cache like `tally`, for the matches that have any: the games that each side lost by forfeit.
CREATE TABLE forfeit_tally (
    tournament_id   INTEGER NOT NULL,
    match           INTEGER NOT NULL,
    first_forfeits  INTEGER NOT NULL,
    second_forfeits INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, match),
    FOREIGN KEY (tournament_id, match) REFERENCES pairing ON DELETE CASCADE
) WITHOUT ROWID;

INSERT INTO forfeit_tally
SELECT tournament_id, match, sum(result <> iif(black_side = 0, '1-0', '0-1')),
       sum(result <> iif(black_side = 1, '1-0', '0-1'))
FROM game NOT INDEXED WHERE reason IN forfeit_reason AND result <> '1/2-1/2' AND NOT void
GROUP BY tournament_id, match;

CREATE TRIGGER tally_new_forfeit AFTER INSERT ON game WHEN NEW.reason IN forfeit_reason BEGIN
    INSERT INTO forfeit_tally
    SELECT NEW.tournament_id, NEW.match, NEW.result <> iif(NEW.black_side = 0, '1-0', '0-1'),
           NEW.result <> iif(NEW.black_side = 1, '1-0', '0-1')
    WHERE NEW.result <> '1/2-1/2' AND NOT NEW.void AND NEW.reason IN forfeit_reason
    ON CONFLICT (tournament_id, match) DO UPDATE
    SET first_forfeits = first_forfeits + excluded.first_forfeits,
        second_forfeits = second_forfeits + excluded.second_forfeits;
END;

CREATE TRIGGER tally_changed_forfeit
AFTER UPDATE OF tournament_id, match, void, black_side, result, reason ON game
WHEN OLD.reason IN forfeit_reason OR NEW.reason IN forfeit_reason BEGIN
    UPDATE forfeit_tally SET
        first_forfeits  = first_forfeits  - (OLD.result <> iif(OLD.black_side = 0, '1-0', '0-1')),
        second_forfeits = second_forfeits - (OLD.result <> iif(OLD.black_side = 1, '1-0', '0-1'))
    WHERE tournament_id = OLD.tournament_id AND match = OLD.match
      AND OLD.reason IN forfeit_reason AND OLD.result <> '1/2-1/2' AND NOT OLD.void;
    INSERT INTO forfeit_tally
    SELECT NEW.tournament_id, NEW.match, NEW.result <> iif(NEW.black_side = 0, '1-0', '0-1'),
           NEW.result <> iif(NEW.black_side = 1, '1-0', '0-1')
    WHERE NEW.result <> '1/2-1/2' AND NOT NEW.void AND NEW.reason IN forfeit_reason
    ON CONFLICT (tournament_id, match) DO UPDATE
    SET first_forfeits = first_forfeits + excluded.first_forfeits,
        second_forfeits = second_forfeits + excluded.second_forfeits;
END;

CREATE TRIGGER tally_deleted_forfeit AFTER DELETE ON game WHEN OLD.reason IN forfeit_reason BEGIN
    UPDATE forfeit_tally SET
        first_forfeits  = first_forfeits  - (OLD.result <> iif(OLD.black_side = 0, '1-0', '0-1')),
        second_forfeits = second_forfeits - (OLD.result <> iif(OLD.black_side = 1, '1-0', '0-1'))
    WHERE tournament_id = OLD.tournament_id AND match = OLD.match
      AND OLD.reason IN forfeit_reason AND OLD.result <> '1/2-1/2' AND NOT OLD.void;
END;

-- Where an imported match came from: the event that its file names, and its number there.
ALTER TABLE pairing ADD COLUMN source_event TEXT;
ALTER TABLE pairing ADD COLUMN source_match INTEGER;
-- Finds the tournament that an event went into.
CREATE INDEX pairing_source ON pairing (source_event) WHERE match = 1;

-- What the organiser has put right

-- By `finish`: nothing more is paired.
ALTER TABLE tournament ADD COLUMN ended INTEGER NOT NULL DEFAULT 0;
-- It was made by `create`, and no file has been read for it.
ALTER TABLE tournament ADD COLUMN lacks_file INTEGER NOT NULL DEFAULT 0;
-- By `swap`, so that pairing its round again would discard that.
ALTER TABLE pairing ADD COLUMN swapped INTEGER NOT NULL DEFAULT 0;

-- What the links were made from, where that has changed since.
ALTER TABLE tournament ADD COLUMN link_name TEXT;
ALTER TABLE tournament ADD COLUMN link_seed TEXT;
ALTER TABLE entry ADD COLUMN link_name TEXT;
ALTER TABLE entry ADD COLUMN link_position INTEGER;

-- An entry that was renamed, under the name that its files still give it; or removed, with a null.
CREATE TABLE former_entry (
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    name          TEXT NOT NULL,
    new_name      TEXT,
    PRIMARY KEY (tournament_id, name)
) WITHOUT ROWID;

-- Its id is not used again, and the file whose settings have this hash does not make it again.
CREATE TABLE deleted_tournament (
    id        INTEGER PRIMARY KEY,
    file_hash TEXT
);

-- The organiser's latest changes. daemon/store/undo.c describes the JSON.
CREATE TABLE undo_step (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    made_at       INTEGER NOT NULL,
    summary       TEXT NOT NULL,
    changes       TEXT -- null if it cannot be taken back
);
CREATE INDEX undo_step_tournament ON undo_step (tournament_id);

-- Dates, and what a roster says of a player

-- arbiter/tournament/details.h describes them.
ALTER TABLE entry ADD COLUMN member_id TEXT;
ALTER TABLE entry ADD COLUMN country TEXT;
ALTER TABLE entry ADD COLUMN sex TEXT;
ALTER TABLE entry ADD COLUMN born TEXT;
ALTER TABLE entry ADD COLUMN category TEXT;

-- Without a `date`, it began on the day of its first result. That is among the first games of the
-- earliest matches, so no more are read. An imported score was not entered on the day of its match.
CREATE VIEW tournament_days AS
SELECT tournament_id, coalesce(min(first_day, end_date), first_day, end_date) AS first_day,
       coalesce(end_date, first_day) AS last_day
FROM (SELECT t.id AS tournament_id, nullif(e.value, 'none') AS end_date,
             coalesce(nullif(d.value, 'none'),
                      (SELECT date(min(moment) / 1000, 'unixepoch', 'localtime') FROM (
                           SELECT * FROM (
                               SELECT nullif(g.finished_at, 0) AS moment
                               FROM pairing p CROSS JOIN game g
                               ON g.tournament_id = p.tournament_id AND g.match = p.match
                               WHERE p.tournament_id = t.id AND g.number = 1 AND NOT g.void
                                 AND g.result <> '*' ORDER BY p.match LIMIT 1000)
                           UNION ALL
                           SELECT entered_at FROM entered_score
                           WHERE tournament_id = t.id AND NOT t.imported))) AS first_day
      FROM tournament t
      LEFT JOIN setting d ON d.tournament_id = t.id AND d.player = '' AND d.key = 'date'
      LEFT JOIN setting e ON e.tournament_id = t.id AND e.player = '' AND e.key = 'end_date');

-- Teams

-- The line-ups that were handed in. They hold however often a round is paired.
CREATE TABLE lineup (
    tournament_id INTEGER NOT NULL,
    entry         INTEGER NOT NULL,
    round         INTEGER NOT NULL CHECK (round BETWEEN 1 AND 1000000),
    board         INTEGER NOT NULL CHECK (board >= 1),
    PRIMARY KEY (tournament_id, entry, round),
    FOREIGN KEY (tournament_id, entry) REFERENCES entry ON DELETE CASCADE
) WITHOUT ROWID;

-- Groups and finals

-- Groups count from 1 for A. An entry plays in the group of its matches.
ALTER TABLE pairing ADD COLUMN group_number INTEGER;
ALTER TABLE entry ADD COLUMN asked_group INTEGER; -- its key `group`
-- The ranks that `play-off` gave. They hold while the same players are level.
ALTER TABLE entry ADD COLUMN play_off_rank INTEGER;
ALTER TABLE entry ADD COLUMN play_off_group_rank INTEGER;

-- Of finals: the tournament that their players come from.
ALTER TABLE tournament ADD COLUMN qualifier_id INTEGER REFERENCES tournament ON DELETE SET NULL;
CREATE INDEX tournament_qualifier ON tournament (qualifier_id) WHERE qualifier_id IS NOT NULL;
UPDATE tournament SET qualifier_id =
    (SELECT q.id FROM setting s JOIN tournament q ON q.name = s.value AND q.id <> s.tournament_id
     WHERE s.tournament_id = tournament.id AND s.player = '' AND s.key = 'entries_from');
-- The finals that its [finals] made. It outlasts them, so that deleted ones stay deleted.
ALTER TABLE tournament ADD COLUMN finals_id INTEGER;
-- In finals: the seed, which is null for a place by right, and the group that the entry came from.
ALTER TABLE entry ADD COLUMN qualified_as INTEGER;
ALTER TABLE entry ADD COLUMN from_group INTEGER;

-- Seasons

-- A season's scoring. One that only sums all its points needs no row.
CREATE TABLE season (
    name TEXT PRIMARY KEY,
    best INTEGER CHECK (best >= 1) -- how many of a player's events count; null for all
) WITHOUT ROWID;

CREATE TABLE season_bonus (
    season TEXT NOT NULL REFERENCES season ON DELETE CASCADE,
    place  INTEGER NOT NULL CHECK (place >= 1),
    points REAL NOT NULL CHECK (points >= 0),
    PRIMARY KEY (season, place)
) WITHOUT ROWID;

CREATE INDEX setting_season ON setting (value) WHERE player = '' AND key = 'season';

-- The finals of a [finals] section are in the season of their tournament, if it has one. So are
-- those of `entries_from` that name none themselves.
CREATE VIEW tournament_seasons AS
WITH RECURSIVE keyed AS (
    SELECT tournament_id, value AS season FROM setting
    WHERE player = '' AND key = 'season' AND value <> 'none'
), named AS (
    SELECT * FROM keyed WHERE tournament_id NOT IN
        (SELECT finals_id FROM keyed JOIN tournament ON id = tournament_id WHERE finals_id IS NOT NULL)
), member (tournament_id, season) AS (
    SELECT * FROM named
    UNION
    SELECT t.id, m.season FROM member m JOIN tournament t ON t.qualifier_id = m.tournament_id
    WHERE t.id NOT IN (SELECT tournament_id FROM named)
)
SELECT * FROM member;

-- The register of players

-- A person or an engine, across tournaments. Several may have one name. No id is used twice.
CREATE TABLE player (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    kind      TEXT NOT NULL, -- 'engine' or 'human'
    name      TEXT NOT NULL CHECK (name <> ''),
    club      TEXT,
    member_id TEXT UNIQUE, -- given by a school or a federation
    link_salt INTEGER NOT NULL DEFAULT (random() & 0x7fffffff) -- of his lasting link; no secret
);
CREATE INDEX player_name ON player (name);

-- Null for a default name, such as Black. The entry keeps the rating and club of its own day.
-- daemon/store/register/players.c fills it, for the entries of an older database too.
ALTER TABLE entry ADD COLUMN player_id INTEGER REFERENCES player;
CREATE INDEX entry_player ON entry (player_id, tournament_id);

-- With `seeding = list`: what the list gave when he was entered, and the player who was looked up.
ALTER TABLE entry ADD COLUMN list_rating INTEGER;
ALTER TABLE entry ADD COLUMN list_player INTEGER;

-- The names that a player had before `rename`.
CREATE TABLE former_name (
    name      TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    PRIMARY KEY (name, player_id)
) WITHOUT ROWID;
CREATE INDEX former_name_player ON former_name (player_id);

-- The lasting link of a player who was merged into another, for whom it now acts.
CREATE TABLE merged_link (
    former_id INTEGER PRIMARY KEY,
    link_salt INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE
);
CREATE INDEX merged_link_player ON merged_link (player_id);

-- How often its sign-up code has been renewed.
ALTER TABLE tournament ADD COLUMN sign_up_generation INTEGER NOT NULL DEFAULT 0;

-- The matches that members have arranged between themselves.
CREATE VIEW challenges AS
SELECT tournament_id FROM setting WHERE player = '' AND key = 'challenge' AND value = 'yes';

-- An entry that is given to somebody else is matched anew. To rename a player, change him first.
CREATE TRIGGER entry_changed_hands AFTER UPDATE OF name, kind ON entry
WHEN (NEW.name, NEW.kind) IS NOT (OLD.name, OLD.kind) AND NOT EXISTS
     (SELECT 1 FROM player WHERE id = NEW.player_id AND kind = NEW.kind AND (name = NEW.name
      OR id IN (SELECT player_id FROM former_name WHERE name = NEW.name))) BEGIN
    UPDATE entry SET player_id = NULL
    WHERE tournament_id = NEW.tournament_id AND position = NEW.position;
    DELETE FROM entry_build WHERE tournament_id = NEW.tournament_id AND entry = NEW.position;
END;

-- A player leaves the register with his last entry.
CREATE TRIGGER player_lost_entry AFTER UPDATE OF player_id ON entry
WHEN OLD.player_id IS NOT NULL BEGIN
    DELETE FROM player
    WHERE id = OLD.player_id AND NOT EXISTS (SELECT 1 FROM entry WHERE player_id = OLD.player_id);
END;

CREATE TRIGGER player_deleted_entry AFTER DELETE ON entry BEGIN
    DELETE FROM player
    WHERE id = OLD.player_id AND NOT EXISTS (SELECT 1 FROM entry WHERE player_id = OLD.player_id);
END;

-- Each build of an engine, numbered from 1 in the order in which they came.
CREATE TABLE engine_version (
    id        INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    number    INTEGER NOT NULL CHECK (number >= 1),
    hash      TEXT NOT NULL, -- of the engine's file
    UNIQUE (player_id, number),
    UNIQUE (player_id, hash)
);

-- What an author has sent. Its files are in DB.submissions.
CREATE TABLE submission (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL,
    entry         INTEGER NOT NULL,
    version       INTEGER NOT NULL CHECK (version >= 1),
    hash          TEXT NOT NULL UNIQUE, -- of the version, which the same file sent again is not
    file_hash     TEXT NOT NULL,
    size          INTEGER NOT NULL,
    received_at   INTEGER NOT NULL,
    state         TEXT NOT NULL DEFAULT 'waiting'
                  CHECK (state IN ('waiting', 'building', 'testing', 'active', 'failed', 'replaced')),
    failure       TEXT, -- JSON: {"code", "args"}
    log           TEXT NOT NULL DEFAULT '',
    UNIQUE (tournament_id, entry, version),
    FOREIGN KEY (tournament_id, entry) REFERENCES entry ON DELETE CASCADE
);
CREATE INDEX submission_pending ON submission (tournament_id)
WHERE state IN ('waiting', 'building', 'testing');

-- The end of the engine's standard error.
ALTER TABLE protocol_log ADD COLUMN errors TEXT;

-- In a ladder, the numbers of the versions that play a match; and whether its deadline has passed.
ALTER TABLE pairing ADD COLUMN first_version INTEGER;
ALTER TABLE pairing ADD COLUMN second_version INTEGER;
ALTER TABLE tournament ADD COLUMN frozen INTEGER NOT NULL DEFAULT 0;

-- The build that plays an entry's games that start from a moment on, so that storing a game costs
-- nothing more. It is named by its hash, which means the same in every database.
CREATE TABLE entry_build (
    tournament_id INTEGER NOT NULL,
    entry         INTEGER NOT NULL,
    since_at      INTEGER NOT NULL, -- 0 for its first
    hash          TEXT NOT NULL,
    PRIMARY KEY (tournament_id, entry, since_at),
    FOREIGN KEY (tournament_id, entry) REFERENCES entry ON DELETE CASCADE
) WITHOUT ROWID;

-- Where that does not hold: a merged game whose shard changed builds at another moment.
CREATE TABLE game_build (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    side    INTEGER NOT NULL CHECK (side IN (0, 1)),
    hash    TEXT NOT NULL,
    PRIMARY KEY (game_id, side)
) WITHOUT ROWID;

-- An entry began with the build that its first correction replaced, or else with the one in force.
INSERT INTO entry_build
SELECT e.tournament_id, e.position, 0, s.value
FROM entry e
JOIN setting s ON s.tournament_id = e.tournament_id AND s.player = e.name AND s.key = 'file_hash';

REPLACE INTO entry_build
SELECT c.tournament_id, c.entry, 0, c.old_value
FROM correction c JOIN entry e ON e.tournament_id = c.tournament_id AND e.position = c.entry
WHERE c.field = 'file_hash' AND c.old_value IS NOT NULL
ORDER BY c.id DESC;

-- Those corrections are dated to the second. Play stopped for each, so it was made in the longest
-- pause that touches its second. The end of play counts as a pause of 10 ms: longer than one between
-- games, and shorter than a restart.
WITH change AS (
    SELECT c.*
    FROM correction c JOIN entry e ON e.tournament_id = c.tournament_id AND e.position = c.entry
    WHERE c.field = 'file_hash' AND c.new_value IS NOT NULL
), pause AS MATERIALIZED (
    SELECT tournament_id, finished_at AS begins,
           lead(started_at) OVER (PARTITION BY tournament_id ORDER BY started_at) AS ends
    FROM game
    WHERE tournament_id IN (SELECT tournament_id FROM change) AND started_at IS NOT NULL
)
REPLACE INTO entry_build
SELECT c.tournament_id, c.entry,
       coalesce((SELECT max(c.made_at, begins + 1) FROM pause p
                 WHERE p.tournament_id = c.tournament_id
                   AND begins < c.made_at + 1000 AND (ends IS NULL OR ends >= c.made_at)
                 ORDER BY coalesce(ends - begins, 10) DESC LIMIT 1), c.made_at),
       c.new_value
FROM change c
ORDER BY c.id;

-- Views; docs/database.md describes their columns.

-- These two leave out the pairings that were taken out of the schedule, and so do those built on them.
DROP VIEW recounts;
CREATE VIEW recounts AS
SELECT p.tournament_id, p.match,
       count(*) FILTER (WHERE g.result = iif(g.black_side = 0, '1-0', '0-1')) AS first_wins,
       count(*) FILTER (WHERE g.result = iif(g.black_side = 1, '1-0', '0-1')) AS second_wins,
       count(*) FILTER (WHERE g.result = '1/2-1/2') AS draws,
       count(*) FILTER (WHERE g.result = '0-0') AS double_forfeits
FROM pairing p
LEFT JOIN game g ON g.tournament_id = p.tournament_id AND g.match = p.match AND NOT g.void
WHERE p.former_match IS NULL
GROUP BY p.tournament_id, p.match;

DROP VIEW scores;
CREATE VIEW scores AS
SELECT p.tournament_id, p.match, p.round, p.first, p.second, p.bye, p.bye_points, p.best_of, p.games,
       p.draw_policy, p.extra_games, p.ending, p.on_paper,
       coalesce(e.first_wins, t.first_wins) AS first_wins,
       coalesce(e.second_wins, t.second_wins) AS second_wins,
       coalesce(e.draws, t.draws) AS draws,
       coalesce(e.double_forfeits, t.double_forfeits) AS double_forfeits
FROM pairing p
LEFT JOIN tally t USING (tournament_id, match)
LEFT JOIN entered_score e USING (tournament_id, match)
WHERE p.former_match IS NULL;

-- Where names clash the club tells them apart, and where that is the same too, the id.
CREATE VIEW players AS
SELECT p.id,
       p.name || iif(p.club IS NOT NULL
                     AND EXISTS (SELECT 1 FROM player o WHERE o.name = p.name AND o.id <> p.id),
                     ' (' || p.club || ')', '')
              || iif(EXISTS (SELECT 1 FROM player o
                             WHERE o.name = p.name AND o.club IS p.club AND o.id < p.id),
                     ' #' || p.id, '') AS name,
       p.kind, p.club, p.member_id,
       (SELECT count(*) FROM entry WHERE player_id = p.id) AS tournaments
FROM player p;

CREATE VIEW entries AS
SELECT t.name AS tournament, e.name, e.kind, e.rating, e.club, e.status, e.player_id,
       (SELECT name FROM players WHERE id = e.player_id) AS player
FROM entry e JOIN tournament t ON t.id = e.tournament_id;

CREATE VIEW versions AS
SELECT v.player_id, p.name AS player, v.number AS version, v.hash
FROM engine_version v JOIN players p ON p.id = v.player_id;

CREATE VIEW submissions AS
SELECT t.name AS tournament, e.name AS player, s.version, s.state, s.file_hash, s.size,
       strftime('%Y-%m-%d %H:%M:%f', s.received_at / 1000.0, 'unixepoch') AS received
FROM submission s JOIN tournament t ON t.id = s.tournament_id
JOIN entry e ON e.tournament_id = t.id AND e.position = s.entry;

-- Each side of each game, even a void one, with the build that played it.
CREATE VIEW builds AS
SELECT g.id AS game_id, e.position IS p.second AS side, e.position AS entry, e.name, e.player_id,
       coalesce((SELECT hash FROM game_build
                 WHERE game_id = g.id AND side = (e.position IS p.second)),
                (SELECT hash FROM entry_build b
                 WHERE b.tournament_id = g.tournament_id AND b.entry = e.position
                   AND b.since_at <= g.started_at
                 ORDER BY b.since_at DESC LIMIT 1)) AS hash
FROM game g
JOIN pairing p ON p.tournament_id = g.tournament_id AND p.match = g.match
JOIN entry e ON e.tournament_id = g.tournament_id AND e.position IN (p.first, p.second);

CREATE VIEW game_versions AS
SELECT g.id AS game_id, g.tournament, g.match, g.game,
       g.black, (SELECT number FROM builds b JOIN engine_version USING (player_id, hash)
                 WHERE b.game_id = g.id AND b.name = g.black) AS black_version,
       g.white, (SELECT number FROM builds b JOIN engine_version USING (player_id, hash)
                 WHERE b.game_id = g.id AND b.name = g.white) AS white_version
FROM games g;
