#include "play/submit.h"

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
#include "store/shards.h"
#include "tournament/config_diff.h"
#include "tournament/submissions.h"
#include "tournament/tournament.h"

/* It belongs to whichever thread does its current step. */
typedef struct {
    EventSet *set;
    const char *database;
    ConfigSubmission *submission;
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
} SubmitJob;

static void finish(void *context, const Error *failure) {
    SubmitJob *self = context;
    ConfigSubmission *submission = self->submission;
    if (failure && submission->runner) {
        runner_release(submission->runner);
        submission->runner = NULL;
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

static void add_edit(SubmitJob *self, Edit edit) {
    Edit *items = mem_append((Edit *)self->edits.items, self->edits.count, sizeof edit);
    items[self->edits.count++] = edit;
    self->edits.items = items;
}

static void note_in_file(SubmitJob *self, const Sentences *sentences) {
    ConfigSubmission *submission = self->submission;
    for (int i = 0; i < sentences->count; i++)
        sentences_add(&submission->notes, "in", ARG_TEXT("place", submission->config->path),
                      ARG_SENTENCE("cause", &sentences->items[i]));
}

static void take_runner(SubmitJob *self, Runner *runner) {
    runner_hold(runner);
    self->submission->runner = runner;
}

static void announce(SubmitJob *self) {
    Runner *runner = self->submission->runner;
    runner_take_preparation(runner, self->submission->config, self->preflight);
    runner_announce(runner, (Callback){finish, self});
}

/* A new tournament */

/* A preview ends as a refusal does, so that it is rolled back. */
static bool create(Store *store, void *content, Error *error) {
    SubmitJob *self = content;
    ConfigSubmission *submission = self->submission;
    if (!tournament_create(store, submission->config, submission->shard, &submission->notes,
                           &self->id, error) ||
        !store_set_lacks_file(store, self->id, submission->names == TAKE_NEW, error) ||
        (self->edits.count &&
         !tournament_apply(store, self->id, &self->edits, &self->outcome, error)))
        return false;
    if (submission->is_preview &&
        !store_list_returning(store, self->id, &submission->returning, error))
        return false;
    self->is_previewed = submission->is_preview;
    *error = (Error){.kind = ERROR_REFUSED};
    return !submission->is_preview && (self->created = tournament_load(store, self->id, error));
}

static void on_created(void *sender, void *content, const Error *failure) {
    SubmitJob *self = content;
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
        event_recall_file(self->created, self->submission->config);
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
    SubmitJob *self = context;
    ConfigSubmission *submission = self->submission;
    submission->is_changed = self->outcome.notes.count || self->outcome.message.count;
    const Sentences *read = &submission->config->notes;
    /* The edit knows better how many rounds can be paired. */
    for (int i = 0; submission->is_changed && i < read->count; i++)
        if (!strstr(sentence_code(&read->items[i]), "too-many-rounds"))
            *sentences_append(&submission->notes) = read->items[i];
    note_in_file(self, &self->outcome.notes);
    if (!failure)
        note_in_file(self, &self->outcome.message);
    submission->players = runner_event(submission->runner)->facts.entry_count;
    if (failure || submission->is_preview)
        finish(self, failure);
    else if (submission->accepts_changes)
        finals_accept_changes(self->set, self->id, &self->proposal.rows, &submission->notes,
                              (Callback){on_finals_changed, self});
    else
        announce(self);
}

static void store(SubmitJob *self) {
    ConfigSubmission *submission = self->submission;
    Error error;
    if (event_set_is_closing(self->set)) {
        error_set(&error, ERROR_REFUSED, "daemon-stopping");
        finish(self, &error);
    } else if (submission->runner) {
        self->edits.is_preview = submission->is_preview;
        runner_edit(submission->runner, &self->edits, &self->outcome, (Callback){on_edited, self});
    } else {
        event_set_write(self->set, (WriteJob){create, on_created, self->set, self});
    }
}

static void on_tried(void *context, const Error *failure) {
    SubmitJob *self = context;
    const Preflight *preflight = self->preflight;
    self->submission->is_reading = false;
    Error error;
    if (failure || !preflight_judge(preflight, self->event, &self->submission->notes, &error)) {
        finish(self, failure ? failure : &error);
        return;
    }
    for (int i = 0; i < preflight->count; i++)
        if (preflight->results[i].is_wanted)
            add_edit(self, preflight_edit(&preflight->results[i]));
    store(self);
}

static void try_engines(SubmitJob *self) {
    event_recall_file(self->event, self->submission->config);
    self->preflight = preflight_new(self->event, self->database);
    bool has_work = !event_is_finished(self->event);
    for (int i = 0; i < self->preflight->count; i++) {
        PreflightResult *result = &self->preflight->results[i];
        for (char **name = self->replays; name && *name; name++)
            result->is_replayed |= strcmp(*name, result->player->name) == 0;
        has_work |= result->is_wanted;
    }
    self->submission->is_reading = has_work;
    if (has_work)
        preflight_start(event_set_loop(self->set), self->preflight, (Callback){on_tried, self});
    else
        store(self);
}

static void on_previewed(void *context, const Error *failure) {
    SubmitJob *self = context;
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
    SubmitJob *self = context;
    ConfigSubmission *submission = self->submission;
    if (failure) {
        finish(self, failure);
        return;
    }
    take_runner(self, runner);
    for (int i = 0; self->replays && self->replays[i]; i++)
        add_edit(self, (Edit){EDIT_REPLAY, .player = self->replays[i], .is_from_file = true});
    add_edit(self, (Edit){EDIT_SETTINGS, .force = submission->accepts_changes, .is_from_file = true,
                          .proposal = &self->proposal});
    if (!submission->tries_engines) {
        store(self);
        return;
    }
    self->edits.is_preview = self->edits.loads_event = true;
    runner_edit(runner, &self->edits, &self->outcome, (Callback){on_previewed, self});
}

/* Reading, on a thread of its own */

static bool check_shard(Store *store, const SubmitJob *self, Error *error) {
    const char *name = self->submission->config->name;
    Shard stored, wanted = self->submission->shard;
    if (!store_load_shard(store, self->id, &stored, error))
        return false;
    if (stored.number ? memcmp(&stored, &wanted, sizeof stored) == 0 : !wanted.number)
        return true;
    Shard named = stored.number ? stored : wanted;
    return error_set(error, ERROR_REFUSED, stored.number ? "stored-as-shard" : "stored-as-whole",
                     ARG_TEXT("tournament", name), ARG_TEXT("shard", shard_name(named).text));
}

static bool check_stored(Store *store, SubmitJob *self, Error *error) {
    ConfigSubmission *submission = self->submission;
    StoredTournament stored;
    if (!store_load_rules(store, self->id, &stored, error))
        return false;
    submission->was_stored = true;
    submission->was_served = stored.is_served;
    stored_tournament_free(&stored);
    if (submission->names == TAKE_NEW ||
        (submission->names == TAKE_UNSERVED && submission->was_served))
        return error_set(error, ERROR_REFUSED, "name-taken",
                         ARG_TEXT("tournament", submission->config->name));
    return check_shard(store, self, error);
}

static bool seat_qualifiers(Store *store, ConfigSubmission *submission, Error *error) {
    Config *config = submission->config;
    Qualifiers qualifiers = {0};
    Config *qualified = qualify(store, config, &qualifiers, error)
                            ? config_load_qualified(config->path, submission->encoding,
                                                    submission->overrides, &qualifiers, error)
                            : NULL;
    if (qualified)
        qualify_compare_engines(qualified, &qualifiers);
    sentences_add_all(&submission->notes, &qualifiers.notes);
    qualifiers_free(&qualifiers);
    if (!qualified)
        return false;
    config_free(config);
    submission->config = qualified;
    return true;
}

static bool check_not_deleted(Store *store, ConfigSubmission *submission, Error *error) {
    Settings rows = config_diff_rows(submission->config);
    bool done =
        store_has_deleted_file(store, config_diff_hash(&rows).hex, &submission->was_deleted, error);
    settings_free(&rows);
    return done && (!submission->was_deleted ||
                    error_set(error, ERROR_REFUSED, "was-deleted",
                              ARG_TEXT("tournament", submission->config->name)));
}

static bool look_up(SubmitJob *self, Error *error) {
    ConfigSubmission *submission = self->submission;
    Store *store = store_open(self->database, STORE_READ, error);
    bool done =
        store && store_begin(store, error) &&
        (submission->names == TAKE_NEW ? store_find_tournament : store_find_tournament_of_file)(
            store, submission->config->name, &self->id, error) &&
        (!self->id || check_stored(store, self, error)) &&
        (!submission->config->awaits_qualifiers || seat_qualifiers(store, submission, error)) &&
        (self->id || submission->names != TAKE_ANY || check_not_deleted(store, submission, error));
    store_close(store);
    return done;
}

static bool prepare(void *content, Error *error) {
    SubmitJob *self = content;
    if (!preflight_check_sandbox(self->submission->config, error) || !look_up(self, error))
        return false;
    const Config *config = self->submission->config;
    if (self->id) {
        self->proposal = (Proposal){config, .rows = config_diff_rows(config)};
        return preflight_hash_engines(config, &self->proposal.rows, error);
    }
    self->event = event_of(config_share(config), field_of(config), self->submission->shard);
    self->event->with_book = config_share(config);
    return true;
}

static void on_prepared(void *content, const Error *failure) {
    SubmitJob *self = content;
    ConfigSubmission *submission = self->submission;
    submission->is_reading = false;
    if (failure) {
        finish(self, failure);
    } else if (self->id) {
        event_set_load(self->set, self->id, (RunnerCallback){on_loaded, self});
    } else {
        submission->players = submission->config->player_count;
        sentences_add_all(&submission->notes, &submission->config->notes);
        try_engines(self);
    }
}

void submit_config(EventSet *set, ConfigSubmission *submission, Callback callback) {
    SubmitJob *self = mem_new(1, sizeof *self);
    *self = (SubmitJob){set, event_set_database(set), submission, .callback = callback};
    for (const char *const *name = submission->replays; name && *name; name++) {
        char *composed = text_compose(*name);
        texts_add(&self->replays, composed ? composed : mem_text(*name));
    }
    submission->is_reading = true;
    event_set_hold(set);
    worker_start(event_set_loop(set), (Job){prepare, on_prepared, self});
}

bool submit_config_and_wait(EventSet *set, ConfigSubmission *submission, Error *error) {
    Wait wait = {0};
    submit_config(set, submission, wait_callback(&wait));
    return wait_for(event_set_loop(set), &wait, error);
}

void config_submission_free(ConfigSubmission *submission) {
    if (submission->runner)
        runner_release(submission->runner);
    config_free(submission->config);
    sentences_free(&submission->notes);
    numbers_free(&submission->returning);
    *submission = (ConfigSubmission){0};
}

bool submit_choose_shard(const Config *config, const char *text, Shard *shard, Error *error) {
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

void submit_start(Runner *runner, Callback callback) {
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
