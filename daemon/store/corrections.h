/* What the organiser changes in stored results, and the record that is kept of it. Functions that
 * write run inside the caller's transaction. */
#pragma once

#include "store/games/games.h"

/* Its texts are borrowed, and only `field` and `reason` are always there. */
typedef struct {
    int match, game; /* 0 where it is about none */
    int black_side;  /* in that game; NO_SIDE where an old database does not say */
    const char *player;
    const char *field, *old_value, *new_value, *reason;
    const char *reason_code;  /* where the reason is our own, its code among the words */
    int64_t made_at;          /* set by the store */
    const char *sides[SIDES]; /* likewise: the match's players */
} Correction;

bool store_add_correction(Store *store, TournamentId id, const Correction *correction,
                          Error *error);
/* The last `most` of them, oldest first. Each lasts for the call. */
typedef void CorrectionVisitor(void *context, const Correction *correction);
bool store_each_correction(Store *store, TournamentId id, int most, CorrectionVisitor *visit,
                           void *context, Error *error);

bool store_set_result(Store *store, int64_t game, Result result, Reason reason, Error *error);

/* Gives a finished game the record's actions, opening, seats and reason. */
bool store_set_moves(Store *store, const GameRecord *record, int opener_side, Error *error);

/* A surplus game is void until its match comes to it again. */
typedef enum { GAME_COUNTS, GAME_IS_SURPLUS, GAME_IS_VOID } GameStanding;

bool store_set_standing(Store *store, int64_t game, GameStanding standing, Error *error);
/* Its games, which it adds to `*games`, and its entered score. */
bool store_void_match(Store *store, TournamentId id, int match, int *games, Error *error);
/* People's games that have a row, and still wait for their people. */
bool store_void_unstarted_games(Store *store, TournamentId id, Error *error);

bool store_enter_score(Store *store, TournamentId id, int match, const Score *score, Error *error);
bool store_has_entered_score(Store *store, TournamentId id, int match, bool *has, Error *error);
bool store_void_entered_score(Store *store, TournamentId id, int match, Error *error);
