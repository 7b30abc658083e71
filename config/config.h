/* What a tournament file says, checked and with every default filled in. A Config owns all that it
 * points to, and does not change once loaded, so any thread may read it. */
#pragma once

#include <stdatomic.h>

#include "arbiter/game/adjudication.h"
#include "arbiter/notation/book.h"
#include "arbiter/support/date.h"
#include "arbiter/support/error.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/tournament.h"

typedef enum { SWAP2_AUTO, SWAP2_PLAIN, SWAP2_OWNERS, SWAP2_ASSISTED } Swap2Dialect;
extern const char *const swap2_dialect_names[];

typedef enum { BROKEN_STOP, BROKEN_EXCLUDE } BrokenPolicy;

typedef enum { LINE_END_LF, LINE_END_CRLF } LineEnd;

typedef enum { SEND_BOARD_NEEDED, SEND_BOARD_FIRST, SEND_BOARD_ALWAYS } SendBoard;

typedef enum { NEXT_GAME_RESTART, NEXT_GAME_START } NextGameCommand;

typedef enum { FIRST_MOVE_BLACK, FIRST_MOVE_AFTER_BOOK } FirstMove;

typedef struct {
    char **command;      /* its words as written, ending with null */
    char *directory;     /* absolute; null for the folder of the engine's own file */
    char *build;         /* an author's: a shell command, or null to go by the files */
    char *first_version; /* an author's: the file to submit for him if he has sent none, or null */
    Millis tolerance, start_time;
    Millis warmup; /* more lateness forgiven on a process's first answer */
    Swap2Dialect swap2;
    LineEnd line_end;
    SendBoard send_board;
    NextGameCommand next_game;
    uint64_t nodes; /* these two limit a search; 0 for no limit */
    int depth;
    Millis hang_time; /* for a move, if it has no clock */
    bool all_messages;
    bool reuse, start_ahead, suspend, sandbox;
    int64_t memory; /* bytes; 0 for no limit */
    int64_t disk;   /* the same, in the sandbox's private folder */
    int processes;  /* and threads, in the sandbox; 0 for no limit */
    bool log, messages;
    int64_t output; /* bytes of log for a game */
    Pairs info, env;
} EngineConfig;

typedef enum { PLAYER_ENGINE, PLAYER_HUMAN } PlayerKind;

typedef struct {
    PlayerKind kind;
    char *name;
    int line;         /* of its section, for messages */
    TimeControl time; /* its own, or else the tournament's */
    int rating;
    char *club;
    char *details[DETAIL_KINDS];
    int first_round, last_round;
    ShortList byes;
    int group;
    char *avoid; /* names, as written */
    bool has_withdrawn, is_disqualified;
    bool is_author; /* an engine without a command, whose versions are submitted */
    EngineConfig engine;
} PlayerConfig;

typedef struct {
    atomic_int sharers; /* the holders besides the first */
    char *path;         /* of the file, as the user gave it */
    char *folder;       /* absolute; where relative paths start */
    Sentences notes;    /* what was passed over or guessed in reading it, each with its place */
    char *name;
    Date date, end_date;
    char *place, *arbiter;
    TournamentRules rules; /* rules.seed counts only if has_seed */
    bool has_seed;
    bool has_tiebreak_edition; /* without, a stored tournament keeps its own */
    GameRules game;            /* game.time holds the tournament's control, for both seats */
    Adjudication adjudication;
    char *book_path;
    Book book;
    BookOrder book_order;
    bool book_symmetries, book_repeat;
    FirstMove first_move;
    bool increment_first;
    char *season; /* in which it counts, or null */
    char *roster_path;
    char *encoding;         /* of the roster and the book, or null */
    char *entries_from;     /* the tournament whose best enter this one, or null */
    bool awaits_qualifiers; /* the file must be read again, once they are known */
    Pairs finals;           /* the keys of [finals] */
    char **pairing_program; /* its words, or null */
    bool is_rated;
    int concurrency;
    Millis ready_time;
    bool mark_fouls;
    bool is_challenge;
    bool takes_submissions;
    int64_t deadline; /* milliseconds since 1970, or 0 */
    int uploads_per_hour;
    int64_t old_versions; /* bytes */
    bool pin;
    int pin_cores;
    BrokenPolicy broken;
    int player_count;
    PlayerConfig *players; /* in file order */
} Config;

/* `encoding` is that of --encoding, or null: the file's own, and the default of its `encoding` key.
 * `overrides` are the KEY=VALUE words of --set, ending with null; or null. */
Config *config_load(const char *path, const char *encoding, const char *const *overrides,
                    Error *error);
/* Reads the book of a Config that came from settings_to_config(), before it is shared. It does
 * nothing if there is no book, or it has been read. */
bool config_load_book(Config *config, Error *error);
/* A file that declares engines, and nothing else. The Config also has two people, who only make up
 * the numbers. */
Config *config_load_engines(const char *path, const char *encoding, Error *error);
/* Makes the caller one more holder. Each calls config_free(), and the last frees it. */
Config *config_share(const Config *config);
void config_free(Config *config);
