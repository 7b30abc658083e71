/* A game on its way in: its scoresheet, and what only a JSON record can add. It owns all of it. */
#pragma once

#include "arbiter/notation/scoresheet.h"
#include "arbiter/tournament/tournament.h"

enum { IMPORT_MAX_PLAYERS = 10000, IMPORT_MAX_ROUND = 100000, IMPORT_MAX_NUMBER = 100000000 };

/* Some or all of a tournament's entries and matches. Matches have their source's numbers. */
typedef struct {
    bool has_rules;
    Tournament facts;
    Numbers positions; /* of each entry in its source, from 1; 0 if unknown */
} Context;

typedef struct {
    bool is_made, is_rule_assumed;
    GameRules rules;
    Seat black;
    Result result; /* RESULT_OPEN if neither the file nor the stones give one */
    Reason reason;
    char *actions; /* packed; null for a game without moves */
    char *finding; /* what the user should be told of it, or null */
} Judgment;

typedef struct {
    int64_t id; /* in the database that it came from, or 0 */
    bool white_opened;
    bool black_assisted, white_assisted;
    char *opening_actions; /* packed, or null */
    Context context;
    Judgment judgment;
    Scoresheet sheet;
} Arrival;

void arrival_init(Arrival *arrival);
void arrival_free(Arrival *arrival);
/* Into an empty one; `from` is left empty. */
void arrival_move(Arrival *to, Arrival *from);
/* Reads a line of jsonl. */
bool arrival_read_record(Arrival *arrival, const char *line, Error *error);
/* Adds what the sheet's note says, where it has one. The sheet's own names and result stand. */
bool arrival_read_note(Arrival *arrival, Error *error);
/* Composes both names, and makes sure that they are two. */
bool arrival_check_names(Arrival *arrival, Error *error);

/* Replaces the name with its composed form, or refuses it. */
bool arrival_check_name(char **name, Error *error);
void context_free(Context *context);
