/* The database owns a tournament. This is the one way to make one, to load one and to change one.
 * All run inside the caller's transaction, and touch no file but the database. */
#pragma once

#include "tournament/event.h"

/* Fails if the name is taken. `shard` is zeroed for the whole tournament. The notes say who was
 * taken for a returning member. */
bool tournament_create(Store *store, const Config *config, Shard shard, Sentences *notes,
                       TournamentId *id, Error *error);
/* For event_release(); or null. */
Event *tournament_load(Store *store, TournamentId id, Error *error);
/* Makes all the edits, or none: a refusal has any kind but ERROR_SYSTEM, and leaves the transaction
 * as it was. It fills a zeroed outcome, whose notes may explain a refusal too. */
bool tournament_apply(Store *store, TournamentId id, const Edits *edits, EditOutcome *outcome,
                      Error *error);

/* Stores a game that was played at a table, with the forfeit of its match if that follows. One that
 * replaces an annulled game may change which of the later ones count: then the zeroed outcome gets
 * the match, and notes that say so. */
bool tournament_add_game(Store *store, GameRecord *record, EditOutcome *outcome, Error *error);
