/* The tournament that games are imported into: its entries and matches, made as games name them.
 * Each match belongs to one `event` of the files, which is "" where they name none.
 * Everything runs inside the caller's transaction, and a failure spoils the whole import. */
#pragma once

#include "import/fingerprint.h"
#include "store/imports.h"

typedef struct ImportTarget ImportTarget;

ImportTarget *target_open(Store *store, const char *name, Error *error);
/* The rule of its games; false while it has none. */
bool target_usual_rule(const ImportTarget *target, Rule *rule);
MatchPoints target_points(const ImportTarget *target);
bool target_is_empty(const ImportTarget *target);
bool target_has_game(ImportTarget *target, const GameFingerprint *print, bool *found, Error *error);

/* Whether an earlier import stored the game with its rows the other way. If so, the print becomes
 * that. */
bool target_has_flipped(ImportTarget *target, const ImportedGame *imported, const char *event,
                        GameFingerprint *print, bool *found, Error *error);
bool target_has_event(const ImportTarget *target, const char *event);
int target_count_events(const ImportTarget *target);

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
/* Fills in where the record belongs, and stores it unless that place holds this very game. */
bool target_add_game(ImportTarget *target, const char *event, const Scoresheet *sheet,
                     GameRecord *record, bool *added, Error *error);
/* For the record of a game that it has. */
bool target_rejudge_game(ImportTarget *target, GameRecord *record, bool *is_changed, Error *error);
/* Numbers the matches without gaps, puts a new tournament's entries in their source's order, and
 * finds each in the register, which may add notes. */
bool target_finish(ImportTarget *target, Sentences *notes, Error *error);
/* Null is allowed. */
void target_free(ImportTarget *target);
