#include "play/finals_changes.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/worker.h"
#include "config/option/option.h"
#include "tournament/config_diff.h"
#include "tournament/proposal.h"

typedef struct {
    EventSet *set;
    const char *database;
    const Settings *file_rows;
    Sentences *notes;
    Callback callback;
    StoredTournament finals; /* at first the qualifier */
    int count;
    Edit *edits; /* one for each engine that differs, and one for the book */
    Runner *runner;
    EditOutcome outcome;
} AcceptJob;

static void finish(void *context, const Error *failure) {
    AcceptJob *self = context;
    for (int i = 0; !failure && i < self->outcome.message.count; i++)
        sentences_add(self->notes, "in", ARG_TEXT("place", self->finals.name),
                      ARG_SENTENCE("cause", &self->outcome.message.items[i]));
    call_back(self->callback, failure);
    if (self->runner)
        runner_release(self->runner);
    for (int i = 0; i < self->count; i++) {
        proposal_free((Proposal *)self->edits[i].proposal);
        free((void *)self->edits[i].proposal);
    }
    free(self->edits);
    edit_outcome_free(&self->outcome);
    stored_tournament_free(&self->finals);
    free(self);
}

static bool has_news(const Proposal *proposal) {
    SettingChanges changes = config_diff(&proposal->base, &proposal->base, &proposal->rows);
    bool found = false;
    for (int i = 0; i < changes.count; i++)
        found |= changes.items[i].is_news;
    free(changes.items);
    return found;
}

/* Takes the request's keys over. */
static bool propose(AcceptJob *self, Store *store, SetRequest *request, Error *error) {
    Proposal proposal = {0};
    bool done = proposal_of_set(store, request, &proposal, error);
    settings_free(&request->keys);
    if (done && request->player)
        settings_add(&proposal.rows, request->player, SETTING_FILE_HASH,
                     settings_find(self->file_rows, request->player, SETTING_FILE_HASH));
    if (!done || !has_news(&proposal)) {
        proposal_free(&proposal);
        return done;
    }
    self->edits = mem_append(self->edits, self->count, sizeof *self->edits);
    self->edits[self->count++] = (Edit){EDIT_SETTINGS, .player = request->player, .force = true,
                                        .proposal = mem_copy(&proposal, sizeof proposal)};
    return true;
}

/* The file has no hash for a person, an author, or an engine that is not there. */
static bool propose_engine(AcceptJob *self, Store *store, const char *name, Error *error) {
    const Settings *rows = self->file_rows;
    if (!settings_find(rows, name, SETTING_FILE_HASH))
        return true;
    SetRequest request = {self->finals.id, .player = name};
    for (const Setting *row = rows->items; row < rows->items + rows->count; row++) {
        const Option *option =
            strcmp(row->player, name) == 0 ? option_find(SECTION_ENGINE, row->key) : NULL;
        if (option && option->scope == SCOPE_ENGINE)
            settings_add(&request.keys, "", row->key, row->value);
    }
    return propose(self, store, &request, error);
}

static bool propose_book(AcceptJob *self, Store *store, Error *error) {
    if (!settings_find(&self->finals.settings, "", SETTING_BOOK_HASH))
        return true;
    SetRequest request = {.id = self->finals.id};
    settings_add(&request.keys, "", "book", settings_find(&self->finals.settings, "", "book"));
    return propose(self, store, &request, error);
}

static bool propose_all(AcceptJob *self, Store *store, Error *error) {
    const Tournament *facts = &self->finals.facts;
    for (int i = 0; i < facts->entry_count; i++)
        if (!propose_engine(self, store, facts->entries[i].name, error))
            return false;
    return propose_book(self, store, error);
}

/* Finals may have finals of their own. */
static bool prepare(void *content, Error *error) {
    AcceptJob *self = content;
    StoredTournament *stage = &self->finals;
    TournamentId qualifier = stage->id;
    Store *store = store_open(self->database, STORE_READ, error);
    bool done =
        store && store_begin(store, error) && store_load_rules(store, qualifier, stage, error);
    while (done && stage->stages.made_finals && stage->stages.finals_id) {
        TournamentId next = stage->stages.finals_id;
        stored_tournament_free(stage);
        done = store_load_tournament(store, next, stage, error);
    }
    done = done && (stage->id == qualifier || stage->state == STATE_FINISHED ||
                    propose_all(self, store, error));
    store_close(store);
    return done;
}

static void on_loaded(void *context, Runner *runner, const Error *failure) {
    AcceptJob *self = context;
    if (failure) {
        finish(self, failure);
        return;
    }
    self->runner = runner;
    runner_hold(runner);
    runner_edit(runner, &(Edits){.count = self->count, .items = self->edits}, &self->outcome,
                (Callback){finish, self});
}

static void on_prepared(void *content, const Error *failure) {
    AcceptJob *self = content;
    if (failure || !self->count)
        finish(self, failure);
    else
        event_set_load(self->set, self->finals.id, (RunnerCallback){on_loaded, self});
}

void finals_accept_changes(EventSet *set, TournamentId qualifier, const Settings *file_rows,
                           Sentences *notes, Callback callback) {
    AcceptJob *self = mem_new(1, sizeof *self);
    *self = (AcceptJob){set,      event_set_database(set),    file_rows, notes,
                        callback, .finals = {.id = qualifier}};
    worker_start(event_set_loop(set), (Job){prepare, on_prepared, self});
}
