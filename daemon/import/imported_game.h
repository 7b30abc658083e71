/* Games and tables as they are read from files, and who is told of them. */
#pragma once

#include "arbiter/notation/scoresheet.h"
#include "arbiter/support/date.h"
#include "arbiter/tournament/tournament.h"
#include "config/settings.h"

enum { IMPORT_MAX_PLAYERS = 10000, IMPORT_MAX_ROUND = 100000, IMPORT_MAX_NUMBER = 100000000 };
enum { FINGERPRINT_PLAY_LENGTH = 24 };

/* Some or all of a tournament's entries and matches. Matches have their source's numbers. */
typedef struct {
    bool has_rules, is_unrated;
    Tournament facts;
    Numbers positions; /* of each entry in its source, from 1; 0 if unknown */

    /* The rest is for a whole table, where its file says. */
    char *name;
    char *event; /* its name and its date, which tell it from others */
    Date first_day, last_day;
    Settings details; /* more of the tournament's keys, such as `place` */
    /* Of a spreadsheet: where each match stands. Its rows may be sorted and added to, so a match's
     * number only counts the meetings of its two players in its round. */
    char **places;
    Numbers rules; /* of each of those matches, plus 1; 0 where its row names none */
} ImportedField;

typedef struct {
    bool is_made, is_rule_assumed, is_ruled_forfeit;
    GameRules rules;
    Seat black;
    Result result; /* RESULT_OPEN if neither the file nor the stones give one */
    Reason reason;
    char *actions;     /* packed; null without moves, unless it is a ruled forfeit */
    Sentence *finding; /* what the user should be told of it, or null */
} Judgment;

/* Its scoresheet, and what only a JSON record can add. It owns all of it. */
typedef struct {
    int64_t id;      /* in the database that it came from, or 0 */
    bool can_flip;   /* it is from an SGF or a .psq */
    bool is_flipped; /* its moves are not as its file has them */
    bool is_whole_file;
    bool is_from_pgn;
    Date day; /* 0 if unknown */
    bool white_opened;
    bool black_assisted, white_assisted;
    char *opening_actions;   /* packed, or null */
    Evaluation *evaluations; /* one for each of the sheet's moves, or null */
    ImportedField field;
    Judgment judgment;
    char play_hash[FINGERPRINT_PLAY_LENGTH + 1]; /* empty until it has been made */
    Scoresheet sheet;
} ImportedGame;

void imported_game_init(ImportedGame *imported);
void imported_game_free(ImportedGame *imported);
/* Into an empty one; `from` is left empty. */
void imported_game_move(ImportedGame *to, ImportedGame *from);
/* Composes both names, and makes sure that they are two. */
bool imported_game_check_names(ImportedGame *imported, Error *error);

/* Replaces the name with its composed form, or refuses it. */
bool imported_name_check(char **name, Error *error);
/* A text that is not null becomes a setting, so it must be one that a file could give. */
bool imported_field_add_detail(ImportedField *field, const char *key, const char *text,
                               Error *error);
void imported_field_free(ImportedField *field);

typedef struct {
    const char *path;
    int line;
} FileLine;

/* Who is told what the files hold. False from a function stops the reading; it keeps the reason.
 * A function may take what a game or a table owns, and leave it empty. */
typedef struct {
    bool (*game)(void *context, ImportedGame *imported, FileLine place);
    bool (*table)(void *context, ImportedField *table, FileLine place); /* results, without moves */
    void (*bad)(void *context, const Error *fault);                     /* which names its file */
    void (*note)(void *context, const Sentence *note); /* the same, of what is no fault */
    void *context;
    /* Work that another thread may do ahead of game(), if it has the time. May be null. */
    void (*prepare)(void *context, ImportedGame *imported);
} SourceVisitor;

/* Wraps the fault in its place, and tells the visitor. Line 0 is for a fault that begins with its
 * own. It returns true, since the reading goes on. */
bool visitor_reject(const SourceVisitor *visitor, FileLine place, Error *fault);
