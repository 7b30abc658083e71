/* The commands that give the daemon a tournament: `add` from a file, and `create` from a request,
 * which becomes the Draft that a file would have given. Both read on a thread of their own. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/groups.h"
#include "base/decoder.h"
#include "base/path.h"
#include "command/handlers.h"
#include "config/field.h"
#include "config/finals.h"
#include "config/roster/roster.h"
#include "play/config_request.h"
#include "play/qualify.h"
#include "report/values.h"

typedef struct {
    Call *call;
    const CommandArgs *args;
    const char *database;
    TournamentId own; /* that of `run`, or 0 */
    Catalogue catalogue;
    Store *store;
    Draft draft;
    ConfigRequest request;
} Creation;

static void creation_free(void *content) {
    Creation *creation = content;
    config_request_free(&creation->request);
    catalogue_free(&creation->catalogue);
    free(creation);
}

static void start(Call *call, bool (*work)(void *, Error *), void (*done)(void *, const Error *)) {
    EventSet *set = call->daemon->event_set;
    Creation *creation = mem_new(1, sizeof *creation);
    *creation = (Creation){call, &call->args, event_set_database(set),
                           .catalogue = catalogue_copy(&call->daemon->catalogue),
                           .request.is_preview = call->args.dry_run};
    if (!event_set_is_serving(set) && event_set_count(set))
        creation->own = runner_event(event_set_runner(set, 0))->id;
    call->content = creation;
    call->free_content = creation_free;
    worker_start(call_loop(call), (Job){work, done, creation});
}

/* What else the row of a pasted list gave. */
static void add_row_details(json_t *entry, const PlayerConfig *player) {
    for (int kind = 0; kind < DETAIL_KINDS; kind++)
        if (player->details[kind])
            json_object_set_new(entry, detail_names[kind], value_text(player->details[kind]));
    if (player->group)
        json_object_set_new(entry, "group", json_string(group_name(player->group)));
}

static json_t *entries_value(const ConfigRequest *request) {
    const Config *config = request->config;
    json_t *entries = json_array();
    for (int i = 0; i < config->player_count; i++) {
        const PlayerConfig *player = &config->players[i];
        json_array_append_new(
            entries, json_pack("{so so so sb}", "name", value_text(player->name), "rating",
                               player->rating ? json_integer(player->rating) : json_null(), "club",
                               value_text(player->club), "engine", player->kind == PLAYER_ENGINE));
        add_row_details(json_array_get(entries, (size_t)i), player);
    }
    for (int i = 0; i < request->returning.count; i++)
        json_object_set_new(json_array_get(entries, (size_t)request->returning.items[i]),
                            "returning", json_true());
    return entries;
}

static void on_sent(void *context, const Error *failure) {
    Creation *creation = context;
    Call *call = creation->call;
    const ConfigRequest *request = &creation->request;
    sentences_add_all(&call->notes, &request->notes);
    if (failure) {
        call->error = *failure;
        call->error.kind = failure->kind == ERROR_SYSTEM ? ERROR_SYSTEM : ERROR_REFUSED;
        call_fail(call, &call->error);
        return;
    }
    const char *name =
        request->runner ? runner_event(request->runner)->config->name : request->config->name;
    TournamentState state = request->runner ? runner_state(request->runner) : STATE_WAITING;
    Sentence said;
    sentence_set(&said, "tournament-added", ARG_TEXT("tournament", name),
                 ARG_NUMBER("players", request->players),
                 ARG_CODE("state", tournament_state_codes[state]));
    call_tell_with(call, &(Sentences){1, &said},
                   json_pack("{so so*}", "tournament", value_text(name), "entries",
                             request->is_preview ? entries_value(request) : NULL));
}

static void on_read(void *content, const Error *failure) {
    Creation *creation = content;
    Call *call = creation->call;
    if (failure) {
        sentences_add_all(&call->notes, &creation->request.notes);
        call_fail(call, failure);
    } else {
        config_request_send(call->daemon->event_set, &creation->request,
                            (Callback){on_sent, creation});
    }
}

static bool read_file(void *content, Error *error) {
    Creation *creation = content;
    ConfigRequest *request = &creation->request;
    request->names = TAKE_UNSERVED;
    request->encoding = creation->args->encoding;
    return (!request->encoding || decoder_check_encoding(request->encoding, error)) &&
           (request->config = config_load(creation->args->file, request->encoding, NULL, error));
}

void handle_add(Call *call) {
    start(call, read_file, on_read);
}

static bool begin_draft(Draft *draft, const char *database, Error *error) {
    char *absolute = realpath(database, NULL);
    if (!absolute)
        return path_error(error, ERROR_SYSTEM, database);
    char *folder = path_folder(absolute);
    draft_init(draft, "settings", folder);
    free(folder);
    free(absolute);
    return true;
}

static bool assign(Draft *draft, const char *key, const json_t *value, Error *error) {
    if (!value || json_is_null(value))
        return true;
    char *text = command_setting_text(value);
    bool assigned = section_assign(&draft->tournament, key, text, (Place){0}, error);
    free(text);
    return assigned;
}

static bool assign_settings(Draft *draft, const CommandArgs *args, Error *error) {
    static const char *const parameters[] = {"name", "entries_from", "qualifiers"};
    for (int i = 0; i < COUNT_OF(parameters); i++)
        if (!assign(draft, parameters[i], json_object_get(args->request, parameters[i]), error))
            return false;
    const char *key;
    json_t *value;
    json_object_foreach(args->settings, key, value) {
        if (!assign(draft, key, value, error))
            return false;
    }
    return true;
}

static bool enter_people(Draft *draft, const char *people, Error *error) {
    return !people || !people[strspn(people, " \t\r\n")] ||
           roster_read(draft, "people", people, error);
}

static bool enter_engine(Creation *creation, const char *name, Error *error) {
    const KnownEngine *engine = catalogue_find(&creation->catalogue, name);
    if (!engine)
        return error_set(error, ERROR_NOT_FOUND, "engine-not-declared", ARG_TEXT("engine", name));
    if (engine->has_namesake)
        sentences_add(&creation->request.notes, "engine-has-namesake", ARG_TEXT("engine", name),
                      ARG_TEXT("source", engine->source));
    return catalogue_enter(engine, &creation->draft, error);
}

static bool enter_engines(Creation *creation, Error *error) {
    const json_t *names = creation->args->engines;
    for (size_t i = 0; i < json_array_size(names); i++)
        if (!enter_engine(creation, json_string_value(json_array_get(names, i)), error))
            return false;
    return true;
}

static bool assign_detail(Section *person, const char *key, json_t *value, Error *error) {
    char *text = command_setting_text(value);
    bool done = !text || section_assign(person, key, text, (Place){0}, error);
    free(text);
    json_decref(value);
    return done;
}

static bool enter_member(Draft *draft, const Member *member, Error *error) {
    if (member->is_engine)
        return error_set(error, ERROR_REFUSED, "not-a-person", ARG_TEXT("player", member->name));
    Section *person = draft_add_player(draft, SECTION_HUMAN, member->entry_name, (Place){0}, error);
    for (int kind = 0; person && kind < DETAIL_KINDS; kind++)
        if (!assign_detail(person, detail_names[kind], value_text(member->details[kind]), error))
            return false;
    return person && assign_detail(person, "club", value_text(member->club), error) &&
           assign_detail(person, "rating", value_unless_zero(member->rating), error);
}

static bool enter_members(Creation *creation, Error *error) {
    const json_t *names = creation->args->members;
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(names); i++) {
        Member member;
        done = store_find_member(creation->store, json_string_value(json_array_get(names, i)),
                                 &member, error) &&
               enter_member(&creation->draft, &member, error);
        member_free(&member);
    }
    return done;
}

/* An old database does not say in which folder `run` played. */
static bool guess_engines(Creation *creation, const Qualifiers *qualifiers, Error *error) {
    for (char **name = qualifiers->names; qualifiers->lack_folder && *name; name++) {
        const KnownEngine *engine = catalogue_find(&creation->catalogue, *name);
        if (!engine || !settings_find(&qualifiers->settings, *name, "command") ||
            draft_find_player(&creation->draft, *name))
            continue;
        sentences_add(&creation->request.notes, "engine-is-guessed", ARG_TEXT("engine", *name),
                      ARG_TEXT("source", engine->source));
        if (!catalogue_enter(engine, &creation->draft, error))
            return false;
    }
    return true;
}

static bool enter_qualifiers(Creation *creation, Error *error) {
    ConfigRequest *request = &creation->request;
    Qualifiers qualifiers = {0};
    bool done = qualify(creation->store, request->config, &qualifiers, error);
    if (done && !qualifiers.are_known) {
        config_free(request->config);
        request->config = guess_engines(creation, &qualifiers, error) &&
                                  qualifiers_enter(&creation->draft, &qualifiers, error)
                              ? config_build(&creation->draft, error)
                              : NULL;
    }
    if (done && request->config)
        qualify_compare_engines(request->config, &qualifiers);
    sentences_add_all(&request->notes, &qualifiers.notes);
    qualifiers_free(&qualifiers);
    return done && request->config;
}

static bool open_database(Creation *creation, Error *error) {
    return creation->store ||
           ((creation->store = store_open(creation->database, STORE_READ, error)) &&
            store_begin(creation->store, error));
}

static bool read_catalogue(Creation *creation, Error *error) {
    return open_database(creation, error) &&
           catalogue_add_stored(&creation->catalogue, creation->store, creation->own, error);
}

static bool inherit(Creation *creation, Error *error) {
    const KeyValue *from = section_find(&creation->draft.tournament, "entries_from");
    TournamentId id;
    StoredTournament stored;
    if (!from)
        return error_set(error, ERROR_INPUT, "key-needs-other", ARG_TEXT("key", "inherit"),
                         ARG_TEXT("other", "entries_from"));
    if (!store_pick_tournament(creation->store, from->value, &id, error) ||
        !store_load_rules(creation->store, id, &stored, error))
        return false;
    Config *source =
        settings_to_config(&stored.settings, stored.folder ? stored.folder : "/", error);
    bool is_read = source != NULL;
    if (is_read)
        finals_inherit(source, &creation->draft);
    config_free(source);
    stored_tournament_free(&stored);
    return is_read;
}

static bool read_request(void *content, Error *error) {
    Creation *creation = content;
    ConfigRequest *request = &creation->request;
    Draft *draft = &creation->draft;
    request->names = TAKE_NEW;
    bool done = begin_draft(draft, creation->database, error) &&
                assign_settings(draft, creation->args, error) &&
                (!creation->args->members ||
                 (open_database(creation, error) && enter_members(creation, error))) &&
                enter_people(draft, creation->args->people, error) && roster_load(draft, error);
    bool reads_database =
        creation->args->engines || section_find(&draft->tournament, "entries_from");
    done = done && (!reads_database || read_catalogue(creation, error)) &&
           (!creation->args->inherit || inherit(creation, error)) &&
           enter_engines(creation, error) && (request->config = config_build(draft, error)) &&
           (!request->config->entries_from || enter_qualifiers(creation, error)) &&
           field_check_teams(request->config, error);
    if (!done)
        sentences_add_all(&request->notes, &draft->notes);
    store_close(creation->store);
    draft_free(draft);
    return done;
}

static bool check_keys_over_http(json_t *settings, Error *error) {
    bool are_allowed = true;
    const char *key;
    json_t *value;
    json_object_foreach(settings, key, value) {
        char *text = command_setting_text(value);
        are_allowed =
            are_allowed && command_check_key_over_http(SECTION_TOURNAMENT, key, text, error);
        free(text);
    }
    return are_allowed;
}

void handle_create(Call *call) {
    if (call->source == FROM_HTTP && !check_keys_over_http(call->args.settings, &call->error))
        call_fail(call, &call->error);
    else
        start(call, read_request, on_read);
}

static bool list_engines(void *content, Error *error) {
    bool done = read_catalogue(content, error);
    store_close(((Creation *)content)->store);
    return done;
}

static void on_listed(void *content, const Error *failure) {
    Creation *creation = content;
    if (failure) {
        call_fail(creation->call, failure);
        return;
    }
    json_t *names = json_array();
    for (int i = 0; i < creation->catalogue.count; i++)
        json_array_append_new(names, value_text(catalogue_name(&creation->catalogue, i)));
    call_answer(creation->call, json_pack("{so}", "engines", names));
}

void handle_engines(Call *call) {
    start(call, list_engines, on_listed);
}
