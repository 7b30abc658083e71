-- The facts, from which match scores, standings and what is played next all follow.
-- Durations are milliseconds, with 0 for "no limit"; moments (*_at) are milliseconds since 1970.
-- Lists of words that grow with the program (formats, rules, openings, reasons) are not checked here.

CREATE TABLE tournament (
    id           INTEGER PRIMARY KEY,
    name         TEXT NOT NULL UNIQUE CHECK (name <> ''),
    state        TEXT NOT NULL DEFAULT 'waiting'
                 CHECK (state IN ('waiting', 'running', 'paused', 'finished')),
    seed         TEXT NOT NULL CHECK (seed <> '' AND seed NOT GLOB '*[^0-9]*'), -- 64 bits, unsigned
    format       TEXT NOT NULL,
    imported     INTEGER NOT NULL DEFAULT 0 CHECK (imported IN (0, 1)), -- played elsewhere
    best_of      INTEGER NOT NULL CHECK (best_of >= 0),
    games        INTEGER NOT NULL CHECK (games >= 0),
    draw_policy  TEXT NOT NULL CHECK (draw_policy IN ('half', 'replay')),
    stake        INTEGER NOT NULL CHECK (stake >= 0),
    win_points   REAL NOT NULL DEFAULT 1, -- for a match
    draw_points  REAL NOT NULL DEFAULT 0.5,
    loss_points  REAL NOT NULL DEFAULT 0,
    rule         TEXT NOT NULL,
    size         INTEGER NOT NULL CHECK (size > 0),
    opening      TEXT NOT NULL,
    move_limit   INTEGER NOT NULL DEFAULT 0 CHECK (move_limit >= 0),
    move_time_ms INTEGER NOT NULL DEFAULT 0 CHECK (move_time_ms >= 0),
    game_time_ms INTEGER NOT NULL DEFAULT 0 CHECK (game_time_ms >= 0),
    increment_ms INTEGER NOT NULL DEFAULT 0 CHECK (increment_ms >= 0),
    started_round INTEGER NOT NULL DEFAULT 0, -- where the organiser starts each by hand
    served_from  TEXT, -- if `serve` is to take it up: the folder where its relative paths start
    plays_on     INTEGER NOT NULL DEFAULT 0, -- and is to go on playing it
    shard        INTEGER NOT NULL DEFAULT 0 CHECK (shard BETWEEN 0 AND shards), -- 0 for the whole
    shards       INTEGER NOT NULL DEFAULT 0 CHECK (shards <= 100000), -- it was split into, or 0
    created_at   INTEGER NOT NULL DEFAULT (strftime('%s', 'now') * 1000)
);

-- The settings in force, in the order of their ids.
CREATE TABLE setting (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    player        TEXT NOT NULL, -- '' for the tournament's own
    key           TEXT NOT NULL,
    value         TEXT NOT NULL,
    UNIQUE (tournament_id, player, key)
);

CREATE TABLE entry (
    tournament_id   INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    position        INTEGER NOT NULL CHECK (position >= 1), -- in the order of entering
    name            TEXT NOT NULL CHECK (name <> ''),
    kind            TEXT NOT NULL, -- 'engine' or 'human'
    rating          INTEGER,
    club            TEXT,
    status          TEXT NOT NULL DEFAULT 'active', -- or 'withdrawn', 'excluded', 'disqualified'
    first_round     INTEGER, -- in which a late entry is first paired
    last_round      INTEGER, -- after which the player leaves
    checked_in      INTEGER NOT NULL DEFAULT 0 CHECK (checked_in IN (0, 1)),
    link_generation INTEGER NOT NULL DEFAULT 0, -- renewals of the player's link; no token is kept
    PRIMARY KEY (tournament_id, position),
    UNIQUE (tournament_id, name)
) WITHOUT ROWID;

-- A bye asked for ahead of its round, which becomes a pairing when that round is paired.
CREATE TABLE bye_request (
    tournament_id INTEGER NOT NULL,
    entry         INTEGER NOT NULL,
    round         INTEGER NOT NULL CHECK (round >= 1),
    PRIMARY KEY (tournament_id, entry, round),
    FOREIGN KEY (tournament_id, entry) REFERENCES entry ON DELETE CASCADE
) WITHOUT ROWID;

-- Two entries that a Swiss must not pair.
CREATE TABLE forbidden_pair (
    tournament_id INTEGER NOT NULL,
    entry         INTEGER NOT NULL,
    other         INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, entry, other),
    FOREIGN KEY (tournament_id, entry) REFERENCES entry ON DELETE CASCADE
) WITHOUT ROWID;

-- A match between side 0 (first) and side 1 (second), or a bye.
CREATE TABLE pairing (
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    match         INTEGER NOT NULL CHECK (match >= 1),
    round         INTEGER NOT NULL CHECK (round >= 1),
    first         INTEGER NOT NULL,
    second        INTEGER CHECK (second <> first),
    bye           TEXT, -- its kind: 'allocated', 'requested' or 'rest'
    bye_points    REAL CHECK (bye_points >= 0),
    best_of       INTEGER NOT NULL CHECK (best_of >= 0),
    games         INTEGER NOT NULL CHECK (games >= 0), -- exactly this many; 0 for a best-of match
    draw_policy   TEXT NOT NULL CHECK (draw_policy IN ('half', 'replay')),
    extra_games   INTEGER, -- for a match that somebody must win: the most that a level one adds
    ending        TEXT NOT NULL DEFAULT 'none', -- or 'closed', 'cancelled', 'first-defaulted', ...
    on_paper      INTEGER NOT NULL DEFAULT 0 CHECK (on_paper IN (0, 1)), -- played at a real board
    PRIMARY KEY (tournament_id, match),
    FOREIGN KEY (tournament_id, first) REFERENCES entry,
    FOREIGN KEY (tournament_id, second) REFERENCES entry,
    CHECK ((second IS NULL) = (bye IS NOT NULL) AND (bye IS NULL) = (bye_points IS NULL))
) WITHOUT ROWID;

-- A match score given by the organiser. It stands in place of the count of that match's games.
CREATE TABLE entered_score (
    tournament_id   INTEGER NOT NULL,
    match           INTEGER NOT NULL,
    first_wins      INTEGER NOT NULL CHECK (first_wins >= 0),
    second_wins     INTEGER NOT NULL CHECK (second_wins >= 0),
    draws           INTEGER NOT NULL DEFAULT 0 CHECK (draws >= 0),
    double_forfeits INTEGER NOT NULL DEFAULT 0 CHECK (double_forfeits >= 0),
    entered_at      INTEGER NOT NULL DEFAULT (strftime('%s', 'now') * 1000),
    PRIMARY KEY (tournament_id, match),
    FOREIGN KEY (tournament_id, match) REFERENCES pairing ON DELETE CASCADE
) WITHOUT ROWID;

-- A game counts if it is finished and not void. Its players are sides of its pairing.
CREATE TABLE game (
    id                  INTEGER PRIMARY KEY,
    tournament_id       INTEGER NOT NULL,
    match               INTEGER NOT NULL,
    number              INTEGER NOT NULL CHECK (number >= 1),
    void                INTEGER NOT NULL DEFAULT 0 CHECK (void IN (0, 1)),
    opener_side         INTEGER NOT NULL CHECK (opener_side IN (0, 1)),
    black_side          INTEGER NOT NULL CHECK (black_side IN (0, 1)),
    -- Not IN: a list of more than two costs a temporary table for every row.
    result              TEXT NOT NULL CHECK (result = '1-0' OR result = '0-1' OR result = '1/2-1/2'
                                             OR result = '0-0' OR result = '*'),
    reason              TEXT NOT NULL CHECK ((reason = 'open') = (result = '*')),
    rule                TEXT NOT NULL,
    size                INTEGER NOT NULL CHECK (size > 0),
    opening             TEXT NOT NULL,
    move_limit          INTEGER NOT NULL DEFAULT 0,
    opener_move_time_ms INTEGER NOT NULL DEFAULT 0,
    opener_game_time_ms INTEGER NOT NULL DEFAULT 0,
    opener_increment_ms INTEGER NOT NULL DEFAULT 0,
    second_move_time_ms INTEGER NOT NULL DEFAULT 0,
    second_game_time_ms INTEGER NOT NULL DEFAULT 0,
    second_increment_ms INTEGER NOT NULL DEFAULT 0,
    started_at          INTEGER,
    finished_at         INTEGER,
    opener_peak_memory  INTEGER, -- resident bytes; null where nothing was measured
    opener_cpu_ms       INTEGER,
    second_peak_memory  INTEGER,
    second_cpu_ms       INTEGER,
    fingerprint         TEXT, -- of an imported game's source, so that it goes in once
    actions             TEXT, -- JSON: [[SEAT, ELAPSED_MS, WHAT, AUTHOR?], ...]; null without moves
    FOREIGN KEY (tournament_id, match) REFERENCES pairing ON DELETE CASCADE
);
CREATE UNIQUE INDEX game_identity ON game (tournament_id, match, number) WHERE NOT void;
-- Answers "which results has this match?" without a visit to the wide rows.
CREATE INDEX game_result ON game (tournament_id, match, number, void, result, black_side);
CREATE UNIQUE INDEX game_source ON game (tournament_id, fingerprint) WHERE fingerprint IS NOT NULL;

-- Why a player forfeited.
CREATE TABLE evidence (
    game_id    INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    seat       INTEGER NOT NULL CHECK (seat IN (0, 1)), -- 0 is the opener
    summary    TEXT,
    dialogue   TEXT,
    error_tail TEXT,
    ending     TEXT,
    PRIMARY KEY (game_id, seat)
);

-- All that was said to an engine and by it, where its settings ask for that.
CREATE TABLE protocol_log (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    seat    INTEGER NOT NULL CHECK (seat IN (0, 1)),
    text    TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
);

-- What an engine said of a move, such as its score and depth.
CREATE TABLE remark (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    ply     INTEGER NOT NULL CHECK (ply >= 1),
    seat    INTEGER NOT NULL CHECK (seat IN (0, 1)),
    text    TEXT NOT NULL,
    PRIMARY KEY (game_id, ply)
) WITHOUT ROWID;

-- A change to a fact. Its subject is named by numbers without foreign keys, so that it outlives it.
CREATE TABLE correction (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    match         INTEGER,
    game          INTEGER CHECK (game IS NULL OR match IS NOT NULL),
    entry         INTEGER,
    field         TEXT NOT NULL, -- such as 'result'
    old_value     TEXT,
    new_value     TEXT,
    reason        TEXT NOT NULL,
    made_at       INTEGER NOT NULL DEFAULT (strftime('%s', 'now') * 1000)
);

-- Not a fact but a cache: each match's count of results, kept by the triggers below.
CREATE TABLE tally (
    tournament_id   INTEGER NOT NULL,
    match           INTEGER NOT NULL,
    first_wins      INTEGER NOT NULL DEFAULT 0,
    second_wins     INTEGER NOT NULL DEFAULT 0,
    draws           INTEGER NOT NULL DEFAULT 0,
    double_forfeits INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, match),
    FOREIGN KEY (tournament_id, match) REFERENCES pairing ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TRIGGER tally_new_pairing AFTER INSERT ON pairing BEGIN
    INSERT INTO tally (tournament_id, match) VALUES (NEW.tournament_id, NEW.match);
END;

CREATE TRIGGER tally_new_game AFTER INSERT ON game BEGIN
    UPDATE tally SET
        first_wins      = first_wins      + (NEW.result = iif(NEW.black_side = 0, '1-0', '0-1')),
        second_wins     = second_wins     + (NEW.result = iif(NEW.black_side = 1, '1-0', '0-1')),
        draws           = draws           + (NEW.result = '1/2-1/2'),
        double_forfeits = double_forfeits + (NEW.result = '0-0')
    WHERE tournament_id = NEW.tournament_id AND match = NEW.match AND NOT NEW.void;
END;

CREATE TRIGGER tally_changed_game
AFTER UPDATE OF tournament_id, match, void, black_side, result ON game BEGIN
    UPDATE tally SET
        first_wins      = first_wins      - (OLD.result = iif(OLD.black_side = 0, '1-0', '0-1')),
        second_wins     = second_wins     - (OLD.result = iif(OLD.black_side = 1, '1-0', '0-1')),
        draws           = draws           - (OLD.result = '1/2-1/2'),
        double_forfeits = double_forfeits - (OLD.result = '0-0')
    WHERE tournament_id = OLD.tournament_id AND match = OLD.match AND NOT OLD.void;
    UPDATE tally SET
        first_wins      = first_wins      + (NEW.result = iif(NEW.black_side = 0, '1-0', '0-1')),
        second_wins     = second_wins     + (NEW.result = iif(NEW.black_side = 1, '1-0', '0-1')),
        draws           = draws           + (NEW.result = '1/2-1/2'),
        double_forfeits = double_forfeits + (NEW.result = '0-0')
    WHERE tournament_id = NEW.tournament_id AND match = NEW.match AND NOT NEW.void;
END;

CREATE TRIGGER tally_deleted_game AFTER DELETE ON game BEGIN
    UPDATE tally SET
        first_wins      = first_wins      - (OLD.result = iif(OLD.black_side = 0, '1-0', '0-1')),
        second_wins     = second_wins     - (OLD.result = iif(OLD.black_side = 1, '1-0', '0-1')),
        draws           = draws           - (OLD.result = '1/2-1/2'),
        double_forfeits = double_forfeits - (OLD.result = '0-0')
    WHERE tournament_id = OLD.tournament_id AND match = OLD.match AND NOT OLD.void;
END;
