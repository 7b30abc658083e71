/* The `set` command. Its proposal is made and checked on a thread of its own. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/worker.h"
#include "command/edits.h"
#include "command/handlers.h"
#include "play/preflight.h"
#include "report/values.h"
#include "tournament/config_diff.h"
#include "tournament/proposal.h"

typedef struct {
    Call *call;
    const char *database;
    const char *player;
    SetRequest request;
    Proposal proposal;
} SetCall;

static void set_call_free(void *content) {
    SetCall *self = content;
    settings_free(&self->request.keys);
    proposal_free(&self->proposal);
    free(self);
}

/* A form may send all the tournament's keys. Those that it has left as they are do not count. */
static bool read_keys(SetCall *self, Store *store, Error *error) {
    StoredTournament stored;
    if (!store_load_rules(store, self->request.id, &stored, error))
        return false;
    Settings *keys = &self->request.keys;
    bool done = true;
    const char *key;
    json_t *value;
    json_object_foreach(self->call->args.settings, key, value) {
        char *text = command_setting_text(value);
        const char *in_force = self->player ? NULL : settings_find(&stored.settings, "", key);
        if (done && !(text && in_force && strcmp(text, in_force) == 0)) {
            settings_add(keys, "", key, text);
            done = self->call->source != FROM_HTTP ||
                   command_check_key_over_http(self->player ? SECTION_ENGINE : SECTION_TOURNAMENT,
                                               key, text, error);
        }
        free(text);
    }
    stored_tournament_free(&stored);
    return done;
}

/* Another command or folder may be another build. */
static bool hash_engine(SetCall *self, Error *error) {
    const Settings *keys = &self->request.keys;
    if (!self->player ||
        (!settings_find(keys, "", "command") && !settings_find(keys, "", "directory")))
        return true;
    Settings hashes = {0};
    bool done = preflight_hash_engines(self->proposal.config, &hashes, error);
    const char *hash = settings_find(&hashes, self->player, SETTING_FILE_HASH);
    if (hash)
        settings_add(&self->proposal.rows, self->player, SETTING_FILE_HASH, hash);
    done = done && (hash || error_set(error, ERROR_INPUT, "engine-not-there",
                                      ARG_TEXT("engine", self->player)));
    settings_free(&hashes);
    return done;
}

static bool propose(void *content, Error *error) {
    SetCall *self = content;
    Store *store = store_open(self->database, STORE_READ, error);
    bool done = store && store_begin(store, error) && read_keys(self, store, error) &&
                proposal_of_set(store, &self->request, &self->proposal, error);
    store_close(store);
    return done && hash_engine(self, error);
}

static void tell_name(Call *call) {
    const SetCall *self = call->content;
    call_tell_outcome(call,
                      json_pack("{so}", "tournament", value_text(self->proposal.config->name)));
}

static void on_proposed(void *content, const Error *failure) {
    SetCall *self = content;
    Call *call = self->call;
    if (failure)
        call_fail(call, failure);
    else
        call_make_edit(call,
                       (Edit){EDIT_SETTINGS, .player = self->player, .force = call->args.force,
                              .proposal = &self->proposal},
                       call->args.dry_run, tell_name);
}

void handle_set(Call *call) {
    call_find_player(call);
    SetCall *self = mem_new(1, sizeof *self);
    *self =
        (SetCall){call, event_set_database(call->daemon->event_set), .player = call->args.player};
    self->request = (SetRequest){runner_event(call->runner)->id, .player = self->player};
    call->content = self;
    call->free_content = set_call_free;
    worker_start(call_loop(call), (Job){propose, on_proposed, self});
}
