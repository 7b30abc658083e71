/* What a file says of an event and its players besides the games: days, place, arbiter, and each
 * player's details. */
#pragma once

#include "arbiter/notation/trf/trf.h"
#include "import/fields.h"
#include "import/imported_game.h"

/* What it guesses or cannot read goes into `notes`. */
void details_take_from_trf(ImportedField *table, const TrfDetails *details, Sentences *notes);
/* From a record's "event", and from one of the "players" of its "pairings". */
void details_take_from_event(ImportedField *field, Fields event);
void details_take_from_player(Entry *entry, Fields player);
