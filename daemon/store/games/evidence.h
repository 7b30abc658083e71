/* What players left behind in a game: the evidence of forfeits, protocol logs and remarks. */
#pragma once

#include "store/games/games.h"

/* For a game that has just been given its id. */
bool store_add_evidence(Store *store, const GameRecord *record, Error *error);
/* Fills an empty Evidence, which the caller frees. */
bool store_load_evidence(Store *store, int64_t game, Seat seat, Evidence *evidence, Error *error);
