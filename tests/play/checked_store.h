/* A real database, every write to which is checked against the model. Its transactions are
 * savepoints in one that is never committed, so a seed costs no sync and leaves nothing behind.
 * The program is linked so that the runner's tournament_apply() comes here first. */
#pragma once

#include "model.h"
#include "store/writer.h"
#include "tournament/event.h"

/* There is one. */
typedef struct {
    Store *store;
    TournamentId id;
    Model model;   /* with the writes so far */
    Model durable; /* as of the last commit */
    bool is_traced;
} CheckedStore;

/* Empties it, and creates the file's tournament. */
CheckedStore *checked_store_begin(const TournamentFile *file);
/* Runs the job as the writer does. A runner sends none that may fail. */
void checked_store_write(const WriteJob *job);
/* Ends a group of writes. */
void checked_store_commit(bool succeeds);

typedef enum { EDIT_UNSEEN, EDIT_WRITTEN, EDIT_LOST, EDIT_MADE, EDIT_REFUSED } EditStage;

/* The outcome that is given to runner_edit() with an edit of the organiser's is the first member of
 * this. The store fills in the rest. */
typedef struct {
    EditOutcome outcome;
    EditStage stage; /* one of the last two, once its group is durable */
} WatchedOutcome;

/* The event is what the durable rows say, and with `by_loading` what a restart would load. */
void checked_store_check_event(const Event *event, bool by_loading);
