/* The record of the rows that an edit changes, by which it can be taken back. Functions that write
 * run inside the caller's transaction. */
#pragma once

#include <jansson.h>

#include "store/tournaments.h"

/* Call it before any savepoint that may be rolled back. Only the first call costs anything. */
bool store_prepare_recording(Store *store, Error *error);
void store_start_recording(Store *store);
/* The changes since then, as a new reference: a list, or null if they were too many. */
json_t *store_stop_recording(Store *store);
/* Moves up the entries after one that was deleted, and records that as a single change. */
bool store_close_gap(Store *store, TournamentId id, int entry, Error *error);

/* Reverses the changes, the last first. Games and entered scores that they made stay, void. It
 * refuses if one of the rows has been changed since. */
bool store_take_back(Store *store, const json_t *changes, Error *error);

/* Owns its values. */
typedef struct {
    int64_t id; /* 0 if there is no step */
    int64_t made_at;
    json_t *summary; /* the caller's own */
    json_t *changes; /* null if it cannot be taken back */
} UndoStep;

/* Only a tournament's latest steps are kept. */
bool store_add_undo_step(Store *store, TournamentId id, const UndoStep *step, Error *error);
/* The last step, into a zeroed one. Without `with_changes`, those are an empty list. */
bool store_load_undo_step(Store *store, TournamentId id, bool with_changes, UndoStep *step,
                          Error *error);
bool store_drop_undo_step(Store *store, const UndoStep *step, Error *error);
/* For after a change that earlier ones cannot be taken back across. */
bool store_forget_undo_steps(Store *store, TournamentId id, Error *error);
void undo_step_free(UndoStep *step);

/* A number that grows as a game of the match gets its first action, or ends. Match 0 is all. */
bool store_measure_play(Store *store, TournamentId id, int match, int64_t *play, Error *error);
/* The number of actions in the match's unfinished games that may go on at a table. */
bool store_measure_live_moves(Store *store, TournamentId id, int match, int64_t *moves,
                              Error *error);
