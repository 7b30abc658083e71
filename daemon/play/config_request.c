#include "play/config_request.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/format.h"
#include "base/log.h"
#include "base/text.h"
#include "config/field.h"
#include "play/finals_changes.h"
#include "play/qualify.h"
#include "store/register/members.h"
#include "store/tournaments.h"
#include "tournament/config_diff.h"
#include "tournament/submissions.h"
#include "tournament/tournament.h"

/* It belongs to whichever thread does its current step. */
typedef struct {
    EventSet *set;
    const char *database;
    ConfigRequest *request;
    Callback callback;
    TournamentId id; /* 0 while it is new */
    Proposal proposal;
    char **replays; /* composed */
    Edits edits;
    EditOutcome outcome;
    Event *event; /* as it will be, for trying its engines */
    Preflight *preflight;
    Event *created;
    bool is_previewed;
} ConfigJob;

static void finish(void *context, const Error *failure) {
    ConfigJob *self = context;
    ConfigRequest *request = self->request;
    if (failure && request->runner) {
        runner_release(request->runner);
        request->runner = NULL;
    }
    event_release(self->event);
    preflight_free(self->preflight);
    edit_outcome_free(&self->outcome);
    free((Edit *)self->edits.items);
    texts_free(self->replays);
    settings_free(&self->proposal.rows);
    call_back(self->callback, failure);
    event_set_release(self->set);
    free(self);
}

static void add_edit(ConfigJob *self, Edit edit) {
    Edit *items = mem_append((Edit *)self->edits.items, self->edits.count, sizeof edit);
    items[self->edits.count++] = edit;
    self->edits.items = items;
}

static void note_in_file(ConfigJob *self, const Sentences *sentences) {
    ConfigRequest *request = self->request;
    for (int i = 0; i < sentences->count; i++)
        sentences_add(&request->notes, "in", ARG_TEXT("place", request->config->path),
                      ARG_SENTENCE("cause", &sentences->items[i]));
}

static void take_runner(ConfigJob *self, Runner *runner) {
    runner_hold(runner);
    self->request->runner = runner;
}

static void announce(ConfigJob *self) {
    Runner *runner = self->request->runner;
    runner_take_preparation(runner, self->request->config, self->preflight);
    runner_announce(runner, (Callback){finish, self});
}

/* A new tournament */

/* A preview ends as a refusal does, so that it is rolled back. */
static bool create(Store *store, void *content, Error *error) {
    ConfigJob *self = content;
    ConfigRequest *request = self->request;
    if (!tournament_create(store, request->config, request->shard, &request->notes, &self->id,
                           error) ||
        !store_set_lacks_file(store, self->id, request->names == TAKE_NEW, error) ||
        (self->edits.count &&
         !tournament_apply(store, self->id, &self->edits, &self->outcome, error)))
        return false;
    if (request->is_preview && !store_list_returning(store, self->id, &request->returning, error))
        return false;
    self->is_previewed = request->is_preview;
    *error = (Error){.kind = ERROR_REFUSED};
    return !request->is_preview && (self->created = tournament_load(store, self->id, error));
}

static void on_created(void *sender, void *content, const Error *failure) {
    ConfigJob *self = content;
    if (failure) {
        event_release(self->created);
        finish(self, self->is_previewed && failure->kind != ERROR_SYSTEM ? NULL : failure);
        return;
    }
    /* A request may have loaded it already. */
    Runner *runner = event_set_find_id(sender, self->id);
    if (runner)
        event_release(self->created);
    else
        event_recall_file(self->created, self->request->config);
    take_runner(self, runner ? runner : event_set_adopt(sender, self->created));
    announce(self);
}

/* A stored one */

static void on_finals_changed(void *context, const Error *failure) {
    if (failure)
        finish(context, failure);
    else
        announce(context);
}

static void on_edited(void *context, const Error *failure) {
    ConfigJob *self = context;
    ConfigRequest *request = self->request;
    request->is_changed = self->outcome.notes.count || self->outcome.message.count;
    const Sentences *read = &request->config->notes;
    /* The edit knows better how many rounds can be paired. */
    for (int i = 0; request->is_changed && i < read->count; i++)
        if (!strstr(sentence_code(&read->items[i]), "too-many-rounds"))
            *sentences_append(&request->notes) = read->items[i];
    note_in_file(self, &self->outcome.notes);
    if (!failure)
        note_in_file(self, &self->outcome.message);
    request->players = runner_event(request->runner)->facts.entry_count;
    if (failure || request->is_preview)
        finish(self, failure);
    else if (request->accepts_changes)
        finals_accept_changes(self->set, self->id, &self->proposal.rows, &request->notes,
                              (Callback){on_finals_changed, self});
    else
        announce(self);
}

static void store(ConfigJob *self) {
    ConfigRequest *request = self->request;
    Error error;
    if (event_set_is_closing(self->set)) {
        error_set(&error, ERROR_REFUSED, "daemon-stopping");
        finish(self, &error);
    } else if (request->runner) {
        self->edits.is_preview = request->is_preview;
        runner_edit(request->runner, &self->edits, &self->outcome, (Callback){on_edited, self});
    } else {
        event_set_write(self->set, (WriteJob){create, on_created, self->set, self});
    }
}

static void on_tried(void *context, const Error *failure) {
    ConfigJob *self = context;
    const Preflight *preflight = self->preflight;
    self->request->is_reading = false;
    Error error;
    if (failure || !preflight_judge(preflight, self->event, &self->request->notes, &error)) {
        finish(self, failure ? failure : &error);
        return;
    }
    for (int i = 0; i < preflight->count; i++)
        if (preflight->results[i].is_wanted)
            add_edit(self, preflight_edit(&preflight->results[i]));
    store(self);
}

static void try_engines(ConfigJob *self) {
    event_recall_file(self->event, self->request->config);
    self->preflight = preflight_new(self->event, self->database);
    bool has_work = !event_is_finished(self->event);
    for (int i = 0; i < self->preflight->count; i++) {
        PreflightResult *result = &self->preflight->results[i];
        for (char **name = self->replays; name && *name; name++)
            result->is_replayed |= strcmp(*name, result->player->name) == 0;
        has_work |= result->is_wanted;
    }
    self->request->is_reading = has_work;
    if (has_work)
        preflight_start(event_set_loop(self->set), self->preflight, (Callback){on_tried, self});
    else
        store(self);
}

static void on_previewed(void *context, const Error *failure) {
    ConfigJob *self = context;
    if (failure) {
        on_edited(self, failure);
        return;
    }
    self->event = self->outcome.event;
    self->outcome.event = NULL;
    edit_outcome_free(&self->outcome);
    self->edits.loads_event = false;
    try_engines(self);
}

static void on_loaded(void *context, Runner *runner, const Error *failure) {
    ConfigJob *self = context;
    ConfigRequest *request = self->request;
    if (failure) {
        finish(self, failure);
        return;
    }
    take_runner(self, runner);
    for (int i = 0; self->replays && self->replays[i]; i++)
        add_edit(self, (Edit){EDIT_REPLAY, .player = self->replays[i], .is_from_file = true});
    add_edit(self, (Edit){EDIT_SETTINGS, .force = request->accepts_changes, .is_from_file = true,
                          .proposal = &self->proposal});
    if (!request->tries_engines) {
        store(self);
        return;
    }
    self->edits.is_preview = self->edits.loads_event = true;
    runner_edit(runner, &self->edits, &self->outcome, (Callback){on_previewed, self});
}

/* Reading, on a thread of its own */

static bool check_shard(Store *store, const ConfigJob *self, Error *error) {
    const char *name = self->request->config->name;
    Shard stored, wanted = self->request->shard;
    if (!store_load_shard(store, self->id, &stored, error))
        return false;
    if (stored.number ? memcmp(&stored, &wanted, sizeof stored) == 0 : !wanted.number)
        return true;
    Shard named = stored.number ? stored : wanted;
    return error_set(error, ERROR_REFUSED, stored.number ? "stored-as-shard" : "stored-as-whole",
                     ARG_TEXT("tournament", name), ARG_TEXT("shard", shard_name(named).text));
}

static bool check_stored(Store *store, ConfigJob *self, Error *error) {
    ConfigRequest *request = self->request;
    StoredTournament stored;
    if (!store_load_rules(store, self->id, &stored, error))
        return false;
    request->was_stored = true;
    request->was_served = stored.is_served;
    stored_tournament_free(&stored);
    if (request->names == TAKE_NEW || (request->names == TAKE_UNSERVED && request->was_served))
        return error_set(error, ERROR_REFUSED, "name-taken",
                         ARG_TEXT("tournament", request->config->name));
    return check_shard(store, self, error);
}

static bool enter_qualifiers(Store *store, ConfigRequest *request, Error *error) {
    Config *config = request->config;
    Qualifiers qualifiers = {0};
    Config *qualified = qualify(store, config, &qualifiers, error)
                            ? config_load_qualified(config->path, request->encoding,
                                                    request->overrides, &qualifiers, error)
                            : NULL;
    if (qualified)
        qualify_compare_engines(qualified, &qualifiers);
    sentences_add_all(&request->notes, &qualifiers.notes);
    qualifiers_free(&qualifiers);
    if (!qualified)
        return false;
    config_free(config);
    request->config = qualified;
    return true;
}

static bool check_not_deleted(Store *store, ConfigRequest *request, Error *error) {
    Settings rows = config_diff_rows(request->config);
    bool done =
        store_has_deleted_file(store, config_diff_hash(&rows).hex, &request->was_deleted, error);
    settings_free(&rows);
    return done &&
           (!request->was_deleted || error_set(error, ERROR_REFUSED, "was-deleted",
                                               ARG_TEXT("tournament", request->config->name)));
}

static bool look_up(ConfigJob *self, Error *error) {
    ConfigRequest *request = self->request;
    Store *store = store_open(self->database, STORE_READ, error);
    bool done =
        store && store_begin(store, error) &&
        (request->names == TAKE_NEW ? store_find_tournament : store_find_tournament_of_file)(
            store, request->config->name, &self->id, error) &&
        (!self->id || check_stored(store, self, error)) &&
        (!request->config->awaits_qualifiers || enter_qualifiers(store, request, error)) &&
        (self->id || request->names != TAKE_ANY || check_not_deleted(store, request, error));
    store_close(store);
    return done;
}

static bool prepare(void *content, Error *error) {
    ConfigJob *self = content;
    if (!preflight_check_sandbox(self->request->config, error) || !look_up(self, error))
        return false;
    const Config *config = self->request->config;
    if (self->id) {
        self->proposal = (Proposal){config, .rows = config_diff_rows(config)};
        return preflight_hash_engines(config, &self->proposal.rows, error);
    }
    self->event = event_of(config_share(config), field_of(config), self->request->shard);
    self->event->with_book = config_share(config);
    return true;
}

static void on_prepared(void *content, const Error *failure) {
    ConfigJob *self = content;
    ConfigRequest *request = self->request;
    request->is_reading = false;
    if (failure) {
        finish(self, failure);
    } else if (self->id) {
        event_set_load(self->set, self->id, (RunnerCallback){on_loaded, self});
    } else {
        request->players = request->config->player_count;
        sentences_add_all(&request->notes, &request->config->notes);
        try_engines(self);
    }
}

void config_request_send(EventSet *set, ConfigRequest *request, Callback callback) {
    ConfigJob *self = mem_new(1, sizeof *self);
    *self = (ConfigJob){set, event_set_database(set), request, .callback = callback};
    for (const char *const *name = request->replays; name && *name; name++) {
        char *composed = text_compose(*name);
        texts_add(&self->replays, composed ? composed : mem_text(*name));
    }
    request->is_reading = true;
    event_set_hold(set);
    worker_start(event_set_loop(set), (Job){prepare, on_prepared, self});
}

bool config_request_send_and_wait(EventSet *set, ConfigRequest *request, Error *error) {
    Wait wait = {0};
    config_request_send(set, request, wait_callback(&wait));
    return wait_for(event_set_loop(set), &wait, error);
}

void config_request_free(ConfigRequest *request) {
    if (request->runner)
        runner_release(request->runner);
    config_free(request->config);
    sentences_free(&request->notes);
    numbers_free(&request->returning);
    *request = (ConfigRequest){0};
}

bool config_request_choose_shard(const Config *config, const char *text, Shard *shard,
                                 Error *error) {
    if (!shard_parse(text, shard, error))
        return error_wrap(error, "in", ARG_TEXT("place", "--shard"));
    Tournament field = field_of(config);
    bool can_be_split =
        shard_check(&field, error) && shard_settle_wave(shard, &field.rules, error) &&
        (!config->awaits_qualifiers || error_set(error, ERROR_INPUT, "shard-lacks-source"));
    tournament_free(&field);
    if (!can_be_split)
        return error_wrap(error, "cannot-be-sharded", ARG_TEXT("path", config->path));
    return config->has_seed ||
           error_set(error, ERROR_INPUT, "shard-needs-seed", ARG_TEXT("path", config->path));
}

void config_request_start_play(Runner *runner, Callback callback) {
    const Event *event = runner_event(runner);
    if (submissions_precede_play(event->config) && !event->facts.match_count) {
        log_say("waits-for-submissions", ARG_TEXT("tournament", event->config->name));
        call_back(callback, NULL);
        return;
    }
    bool awaits_entries = event->facts.rules.sign_up || format_lacks_entries(&event->facts);
    if ((!event->facts.rules.check_in && !awaits_entries) || event->facts.match_count) {
        runner_start(runner, callback);
        return;
    }
    log_say(awaits_entries ? "waits-for-sign-up" : "waits-for-check-in",
            ARG_TEXT("tournament", event->config->name));
    call_back(callback, NULL);
}
