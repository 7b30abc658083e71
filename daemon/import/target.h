/* The tournament that games are imported into: its entries and matches, made as games name them.
 * Everything runs inside the caller's transaction, and a failure spoils the whole import. */
#pragma once

#include "import/fingerprint.h"
#include "store/imports.h"

typedef struct ImportTarget ImportTarget;

ImportTarget *target_open(Store *store, const char *name, Error *error);
/* The rule of its games; false while it has none. */
bool target_usual_rule(const ImportTarget *target, Rule *rule);
bool target_is_empty(const ImportTarget *target);
bool target_has_game(ImportTarget *target, const GameFingerprint *print, bool *found, Error *error);

bool target_add_field(ImportTarget *target, const ImportedField *field, Error *error);
/* Fills in where the record belongs, and stores it unless that place holds this very game. */
bool target_add_game(ImportTarget *target, const Scoresheet *sheet, GameRecord *record, bool *added,
                     Error *error);
/* Numbers the matches without gaps, puts a new tournament's entries in their source's order, and
 * finds each in the register, which may add notes. */
bool target_finish(ImportTarget *target, Sentences *notes, Error *error);
/* Null is allowed. */
void target_free(ImportTarget *target);
