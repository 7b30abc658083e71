/* The commands that give the daemon a tournament: `add` from a file, `create` from a request. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/worker.h"
#include "command/catalogue.h"
#include "command/handlers.h"
#include "command/proposal.h"
#include "config/qualifiers.h"
#include "play/qualify.h"
#include "report/values.h"

typedef struct {
    Call *call;
    Config *config;
    Draft draft; /* these three are for `create` */
    char **qualifiers;
    StoredTournament source; /* of the qualifiers */
} Founding;

static void founding_free(Founding *founding) {
    config_free(founding->config);
    draft_free(&founding->draft);
    texts_free(founding->qualifiers);
    stored_tournament_free(&founding->source);
    free(founding);
}

/* The call's message is the tournament's name until now. */
static void on_added(Call *call) {
    const char *name = call->content;
    const Runner *runner = event_set_find(call->daemon->event_set, name);
    const Event *event = runner_event(runner);
    catalogue_add_config(call->daemon->catalogue, event->config);
    char *message = mem_format("%s has %d players, and is %s.", name, event->facts.entry_count,
                               tournament_state_names[runner_state(runner)]);
    Sentence said;
    sentence_set(&said, "uncoded", ARG_TEXT("text", message));
    call_tell_with(call, &(Sentences){1, &said}, json_pack("{so}", "tournament", value_text(name)));
    free(message);
}

static void fail_as(Call *call, const Error *error, ErrorKind refusal) {
    call->error = *error;
    if (error->kind == ERROR_INPUT)
        call->error.kind = refusal;
    call_fail(call, &call->error);
}

static void on_answer(void *call, const Error *failure) {
    if (failure)
        fail_as(call, failure, ERROR_REFUSED);
    else
        on_added(call);
}

static void found(Call *call, Founding *founding, bool is_sound, ErrorKind refusal) {
    if (is_sound) {
        call->content = mem_text(founding->config->name);
        call->free_content = free;
        event_set_add(call->daemon->event_set, founding->config, (Callback){on_answer, call});
        founding->config = NULL;
    } else {
        fail_as(call, &call->error, refusal);
    }
    founding_free(founding);
}

static bool load_file(void *content, Error *error) {
    Founding *founding = content;
    founding->config = config_load(founding->call->args.file, NULL, NULL, error);
    return founding->config != NULL;
}

static void on_loaded(void *content, const Error *failure) {
    Call *call = ((Founding *)content)->call;
    if (failure)
        call->error = *failure;
    found(call, content, !failure, ERROR_INPUT);
}

void handle_add(Call *call) {
    Founding founding = {.call = call};
    worker_start(call_loop(call),
                 (Job){load_file, on_loaded, mem_copy(&founding, sizeof founding)});
}

static bool read_qualifiers(void *content, Error *error) {
    Founding *founding = content;
    const char *database = event_set_database(founding->call->daemon->event_set);
    Store *store = store_open(database, STORE_READ, error);
    if (store && store_begin(store, error))
        founding->qualifiers = qualify_names(founding->config, store, &founding->source, error);
    store_close(store);
    return founding->qualifiers != NULL;
}

/* An engine comes from the catalogue, since its stored command is relative to another folder. */
static bool seat_qualifiers(Founding *founding, const Catalogue *catalogue, Error *error) {
    const Tournament *facts = &founding->source.facts;
    for (char **name = founding->qualifiers; *name; name++)
        if (facts->entries[tournament_find_entry(facts, *name)].is_engine &&
            !draft_find_player(&founding->draft, *name) &&
            !catalogue_enter(catalogue, *name, &founding->draft, error))
            return false;
    Qualifiers qualifiers = {founding->qualifiers, &founding->source.settings};
    if (!qualifiers_enter(&founding->draft, &qualifiers, error))
        return false;
    config_free(founding->config);
    founding->config = config_build(&founding->draft, error);
    return founding->config != NULL;
}

static void on_qualifiers_read(void *content, const Error *failure) {
    Call *call = ((Founding *)content)->call;
    bool worked = !failure;
    if (failure)
        call->error = *failure;
    found(call, content, worked && seat_qualifiers(content, call->daemon->catalogue, &call->error),
          ERROR_REFUSED);
}

void handle_create(Call *call) {
    Founding *founding = mem_new(1, sizeof *founding);
    founding->call = call;
    ErrorKind status = proposal_draft(call, &founding->draft);
    if (status != ERROR_NONE) {
        found(call, founding, false, status);
        return;
    }
    founding->config = config_build(&founding->draft, &call->error);
    if (founding->config && founding->config->entries_from)
        worker_start(call_loop(call), (Job){read_qualifiers, on_qualifiers_read, founding});
    else
        found(call, founding, founding->config != NULL, ERROR_INPUT);
}

void handle_engines(Call *call) {
    const Catalogue *catalogue = call->daemon->catalogue;
    json_t *names = json_array();
    for (int i = 0; i < catalogue_count(catalogue); i++)
        json_array_append_new(names, value_text(catalogue_name(catalogue, i)));
    call_answer(call, json_pack("{so}", "engines", names));
}
