/* The tournament that games are imported into: its entries and matches, made as games name them.
 * Everything runs inside the caller's transaction, and a failure spoils the whole import. */
#pragma once

#include "import/fingerprint.h"
#include "import/given.h"
#include "import/match_index.h"
#include "store/imports.h"

typedef struct ImportTarget ImportTarget;

ImportTarget *target_open(Store *store, const char *name, Error *error);
/* The rule of its games; false while it has none. */
bool target_usual_rule(const ImportTarget *target, Rule *rule);
MatchPoints target_points(const ImportTarget *target);
const MatchIndex *target_matches(const ImportTarget *target);
bool target_is_empty(const ImportTarget *target);
bool target_has_game(ImportTarget *target, const GameFingerprint *fingerprint, bool *found,
                     Error *error);

/* Whether an earlier import stored the game with its rows the other way. If so, the fingerprint
 * becomes that. */
bool target_has_flipped(ImportTarget *target, const ImportedGame *imported, const char *event,
                        GameFingerprint *fingerprint, bool *found, Error *error);
/* Visits the names that this import has entered. */
void target_each_new_name(const ImportTarget *target, void visit(void *context, const char *name),
                          void *context);
/* Widens the tournament's dates to include the day, unless that is 0. */
void target_add_day(ImportTarget *target, Date day);

/* How a game or a match fits what the event has under the same numbers. */
typedef enum {
    FIT_GOOD,
    FIT_OTHER_RESULT, /* an earlier import stored the same play there, with another result */
    FIT_OTHER_EVENT,  /* there is another pairing, or another game */
} Fit;
/* For one of the matches of `facts`. */
Fit target_fit_match(const ImportTarget *target, const char *event, const Tournament *facts,
                     const Match *match);
bool target_fit_game(ImportTarget *target, const char *event, const ImportedGame *imported,
                     Fit *fit, Error *error);

bool target_add_field(ImportTarget *target, const char *event, const ImportedField *field,
                      Error *error);
/* What a whole table says of the tournament, but for its entries and matches. */
void target_add_details(ImportTarget *target, const ImportedField *table);

typedef enum { ROW_NEW, ROW_KNOWN, ROW_DIFFERS } RowFit;
/* For one of a spreadsheet's matches. A new one is entered, without its games. */
bool target_add_row(ImportTarget *target, const char *event, const Tournament *facts,
                    const Match *match, RowFit *fit, Error *error);
/* Fills in where the record belongs, and stores it unless that place holds this very game. */
bool target_add_game(ImportTarget *target, const char *event, const Scoresheet *sheet,
                     GameRecord *record, bool *added, Error *error);
/* For the record of a game that it has. */
bool target_rejudge_game(ImportTarget *target, GameRecord *record, bool *is_changed, Error *error);
/* Numbers the matches without gaps, puts a new tournament's entries in their source's order, and
 * finds each in the register. Beside a daemon only `notes` hold, since the register is its own. */
bool target_finish(ImportTarget *target, const GivenSettings *given, Sentences *notes,
                   Sentences *register_notes, Error *error);
/* Instead of that, for an empty one: it is not made after all. */
bool target_discard(ImportTarget *target, Error *error);
/* Null is allowed. */
void target_free(ImportTarget *target);
