/* The tournament that games are imported into: its entries and matches, made as games name them.
 * Everything runs inside the caller's transaction, and a failure spoils the whole import. */
#pragma once

#include "import/arrival.h"
#include "import/lookup.h"
#include "store/imports.h"

typedef struct {
    Match match;
    int last_game;  /* 0 until the database has been asked */
    bool has_terms; /* from its source; without them it is as long as its games */
    bool is_changed;
} Booking;

typedef struct {
    Store *store;
    StoredTournament stored; /* its matches are those from before this import */
    bool is_new, has_rules, has_game_rules;
    Numbers positions; /* of each entry in its source */
    int booking_count, last_number;
    Booking *bookings;
    Lookup entries, matches; /* each gives an index, plus 1 */
} Ledger;

bool ledger_open(Ledger *ledger, Store *store, const char *name, Error *error);
bool ledger_add_context(Ledger *ledger, const Context *context, Error *error);
/* Fills in where the record belongs, and stores it unless that place holds this very game. */
bool ledger_add_game(Ledger *ledger, const Scoresheet *sheet, GameRecord *record, bool *added,
                     Error *error);
/* Numbers the matches without gaps, and puts a new tournament's entries in their source's order. */
bool ledger_close(Ledger *ledger, Error *error);
void ledger_free(Ledger *ledger);
