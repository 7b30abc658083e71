/* What the organiser changes in stored results, and the record that is kept of it. Functions that
 * write run inside the caller's transaction. */
#pragma once

#include "store/games.h"

/* Its texts are borrowed, and only `field` and `reason` are always there. */
typedef struct {
    int match, game; /* 0 where it is about none */
    const char *player;
    const char *field, *old_value, *new_value, *reason;
    int64_t made_at; /* set by the store */
} Correction;

bool store_add_correction(Store *store, TournamentId id, const Correction *correction,
                          Error *error);
/* The last `most` of them, oldest first. Each lasts for the call. */
typedef void CorrectionVisitor(void *context, const Correction *correction);
bool store_each_correction(Store *store, TournamentId id, int most, CorrectionVisitor *visit,
                           void *context, Error *error);

bool store_set_result(Store *store, int64_t game, Result result, Reason reason, Error *error);
bool store_void_game(Store *store, int64_t game, Error *error);

bool store_enter_score(Store *store, TournamentId id, int match, const Score *score, Error *error);
bool store_has_entered_score(Store *store, TournamentId id, int match, bool *has, Error *error);
bool store_remove_entered_score(Store *store, TournamentId id, int match, Error *error);
