/* The changes that can be made to a stored tournament, as plain values, and what follows from them.
 * A command, a page and a file all come down to these, and tournament_apply() makes them. */
#pragma once

#include <jansson.h>

#include "arbiter/tournament/teams/team.h"
#include "store/links.h"
#include "tournament/finals.h"
#include "tournament/hash.h"

typedef struct Event Event;

typedef enum {
    /* Each is the command of that name, and takes its parameters. */
    EDIT_ENTER,
    EDIT_WITHDRAW,
    EDIT_DISQUALIFY,
    EDIT_CHECK_IN,
    EDIT_BYE,
    EDIT_START_ROUND,
    EDIT_SWAP,
    EDIT_REPAIR,
    EDIT_LINEUP,
    EDIT_PAPER,
    EDIT_GAME,
    EDIT_SCORE,
    EDIT_CORRECT,
    EDIT_ANNUL,
    EDIT_FORFEIT,
    EDIT_REOPEN,
    EDIT_MOVES,
    EDIT_REMOVE,
    EDIT_FINISH,
    EDIT_PLAY_OFF,
    EDIT_FORFEIT_GAME,   /* `forfeit` with the scope "game" */
    EDIT_CLOSE_CHECK_IN, /* withdraws the people who should have checked in and have not */
    EDIT_RENEW_LINK,     /* of `player` */
    EDIT_SIGN_UP,        /* of `member`, or else of a newcomer: `player`, of `club` */
    /* Those from here on may be made to a shard or a test too. */
    EDIT_SETTINGS,          /* to those of `proposal`; `force` accepts the changes that need it */
    EDIT_REPLAY,            /* voids the games of `player`, so that they are played again */
    EDIT_ADMIT_ENGINE,      /* `player` has started, as that `version` */
    EDIT_EXCLUDE_ENGINE,    /* `player` cannot start */
    EDIT_SUBMIT,            /* `player` has sent `upload`, whose file is durable */
    EDIT_SETTLE_SUBMISSION, /* that `version` has passed its trial, unless `upload` has a failure */
    EDIT_CLOSE_SUBMISSIONS, /* withdraws the authors who have nothing active */
    EDIT_FREEZE,            /* a ladder's deadline has passed; with `undo`, it was put off */
    EDIT_MAKE_FINALS,       /* again, after they were deleted */
    EDIT_ENTER_QUALIFIERS,  /* of finals that have not begun, as the qualifier stands now */
    EDIT_CONFIRM_QUALIFIERS, /* the same, but it refuses while they are in doubt */
    EDIT_RENAME,
    EDIT_MERGE_PLAYERS, /* `player` into `other` */
    EDIT_SPLIT_PLAYER,
    EDIT_UNDO,
    EDIT_DELETE,
} EditKind;

typedef struct {
    const Config *config;
    Settings rows; /* config_diff_rows(), and the hash of each engine that could be found */
    Settings base; /* of a command: the rows that it started from */
} Proposal;

/* A file that an author has sent, and later what became of it. */
typedef struct {
    Hash file_hash;
    int64_t size, received_at;
    bool is_from_organiser; /* so that the author's allowance does not count */
    bool is_first;          /* it is refused if he has sent any */
    const Sentence *failure;
    const char *log;
} Upload;

/* It borrows all that it points to. What does not apply is zero. */
typedef struct {
    EditKind kind;
    const char *player, *other, *winner, *black, *club, *moves, *reason, *name, *group;
    const char *details[DETAIL_KINDS]; /* as they were typed */
    const char *players[SIDES];        /* whom the caller saw in the match */
    const char *team; /* of a line-up; or of `player`, if the edit is made to all its players */
    const char *lineup[MAX_BOARDS];
    const json_t *ranked; /* the names of a play-off */
    int match, game, round;
    const int *rating;
    int64_t member;
    Score score;
    bool undo, force, keep_pairings;
    bool is_from_file;
    const Proposal *proposal;
    EngineVersion version;
    const Upload *upload;
    const struct SeedList *seed_list; /* read ahead, so that the writer need not */
} Edit;

typedef struct {
    int count;
    const Edit *items;
    bool is_preview;  /* the outcome is told, and nothing is changed */
    bool loads_event; /* into the outcome, as it does anyway when settings have really changed */
    Numbers begun;    /* the matches that have a game in progress at a table */
} Edits;

typedef struct {
    int index;
    Entry entry;
} ChangedEntry;

typedef struct {
    Match match;
    Numbers played; /* the numbers of its games, unless it is over */
} ChangedMatch;

/* Owns all that it points to. */
typedef struct {
    Sentences message; /* what was done, and what follows from it */
    Sentences notes;   /* what was passed over or decided for the organiser */
    bool does_more;    /* than it names; the notes say what */
    int round_paired_again;
    char *signed_up;      /* the name of his entry, */
    LinkCode member_link; /* and his link */
    int version_number;   /* of an upload */
    int pending_change;   /* in the number of submissions that are not settled */
    int activated_entry;  /* has the next version now, if that has a hash */
    EngineVersion activated;

    /* The rows that changed, as they are now. */
    int entry_count, match_count;
    ChangedEntry *entries;
    ChangedMatch *matches;
    int matches_in_all, started_round;
    bool is_ended, is_deleted;
    TournamentState state;
    bool has_followed_finals; /* so that the next is known */
    Finals finals;
    Event *event; /* all of it, or null */

    bool changes_schedule; /* who plays, who meets whom, or which rounds have started */
    bool leaves_match_open;
    bool changes_settings;
    bool needs_loading;    /* it is more than the changed rows can tell */
    bool moves_entries;    /* to other indexes */
    Numbers renamed_in;    /* the tournaments in which a player has another name now */
    bool changes_engines;  /* how they are run, or what is kept from them */
    bool changes_games;    /* their rules or clocks: those that wait for their people are void */
    bool voids_open_games; /* of which a table may still hold the row */
    Numbers open_games;    /* if so, the ids of all the unfinished games that are not void */
} EditOutcome;

void edit_outcome_free(EditOutcome *outcome);
