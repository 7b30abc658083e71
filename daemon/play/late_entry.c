#include "play/late_entry.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/worker.h"
#include "register/seeding.h"

typedef struct {
    const char *database;
    Runner *runner;
    const Edits *edits;
    EditOutcome *outcome;
    Callback callback;
    SeedList list;
} LateEntry;

static bool read_list(void *content, Error *error) {
    LateEntry *self = content;
    Store *store = store_open(self->database, STORE_READ, error);
    bool done = store && store_begin(store, error) &&
                seed_list_load(store, self->list.rule, &self->list, error);
    store_close(store);
    return done;
}

static void on_edited(void *context, const Error *failure) {
    LateEntry *self = context;
    call_back(self->callback, failure);
    runner_release(self->runner);
    seed_list_free(&self->list);
    free(self);
}

static void on_read(void *content, const Error *failure) {
    LateEntry *self = content;
    if (failure)
        on_edited(self, failure);
    else
        runner_edit(self->runner, self->edits, self->outcome, (Callback){on_edited, self});
}

void late_entry_edit(EventSet *set, Runner *runner, Edit *edit, const Edits *edits,
                     EditOutcome *outcome, Callback callback) {
    const Event *event = runner_event(runner);
    bool may_be_listed = edit->kind == EDIT_ENTER || (edit->kind == EDIT_SIGN_UP && edit->member);
    if (!may_be_listed || event->facts.rules.seeding != SEEDING_LIST) {
        runner_edit(runner, edits, outcome, callback);
        return;
    }
    LateEntry *self = mem_new(1, sizeof *self);
    *self = (LateEntry){event_set_database(set),           runner, edits, outcome, callback,
                        {.rule = event->config->game.rule}};
    edit->seed_list = &self->list;
    runner_hold(runner);
    worker_start(event_set_loop(set), (Job){read_list, on_read, self});
}
