#include "command/proposal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/path.h"
#include "command/catalogue.h"
#include "config/option/option.h"
#include "config/roster/roster.h"
#include "config/spelling.h"

static bool check_names_no_file(json_t *settings, Error *error) {
    const char *key;
    json_t *value;
    json_object_foreach(settings, key, value) {
        const Option *option = option_find(SECTION_TOURNAMENT, key);
        if (option && (option->type == &path_type || option->type == &command_type) &&
            !json_is_null(value))
            return error_input(error,
                               "%s names a file or a program, which nothing over HTTP may; use "
                               "`gomokud ctl`",
                               option->name);
    }
    return true;
}

static bool check_engines_known(const Call *call, Error *error) {
    for (size_t i = 0; i < json_array_size(call->args.engines); i++) {
        const char *name = json_string_value(json_array_get(call->args.engines, i));
        if (!catalogue_has(call->daemon->catalogue, name))
            return error_input(error,
                               "no engine \"%s\" is declared on this machine; `gomokud serve "
                               "--engines FILE.ini` declares some",
                               name);
    }
    return true;
}

static bool begin_draft(Draft *draft, const char *database, Error *error) {
    char *absolute = realpath(database, NULL);
    if (!absolute)
        return error_system(error, "%s: %s", database, strerror(errno));
    char *folder = path_folder(absolute);
    draft_init(draft, "settings", folder);
    free(folder);
    free(absolute);
    return true;
}

/* As a file would give it; to free(). */
static char *setting_text(const json_t *value) {
    if (json_is_boolean(value))
        return mem_text(json_is_true(value) ? "yes" : "no");
    if (json_is_integer(value))
        return mem_format("%lld", (long long)json_integer_value(value));
    return json_is_real(value) ? mem_format("%.15g", json_real_value(value))
                               : mem_text(json_string_value(value));
}

/* The value that the draft has for that key, or null. */
static const char *given(const Draft *draft, const char *key) {
    for (int i = 0; i < draft->tournament.count; i++)
        if (spelling_match(draft->tournament.assignments[i].key, key))
            return draft->tournament.assignments[i].value;
    return NULL;
}

static bool assign(Draft *draft, const char *key, const json_t *value, Error *error) {
    if (!value || json_is_null(value))
        return true;
    if (given(draft, key))
        return error_input(error, "%s is given twice", key);
    char *text = setting_text(value);
    bool assigned = section_assign(&draft->tournament, key, text, (Place){0}, error);
    free(text);
    return assigned;
}

static bool assign_settings(Draft *draft, const CommandArgs *order, Error *error) {
    static const char *const parameters[] = {"name", "entries_from", "qualifiers"};
    for (int i = 0; i < COUNT_OF(parameters); i++)
        if (!assign(draft, parameters[i], json_object_get(order->request, parameters[i]), error))
            return false;
    const char *key;
    json_t *value;
    json_object_foreach(order->settings, key, value) {
        if (!assign(draft, key, value, error))
            return false;
    }
    return true;
}

static bool enter_people(Draft *draft, const char *people, Error *error) {
    if (!people || !people[strspn(people, " \t\r\n")])
        return true;
    char *text = file_decode("people", NULL, people, strlen(people), error);
    bool entered = text && roster_read(draft, "people", text, error);
    free(text);
    return entered;
}

static bool enter_engines(Draft *draft, const Call *call, Error *error) {
    for (size_t i = 0; i < json_array_size(call->args.engines); i++) {
        const char *name = json_string_value(json_array_get(call->args.engines, i));
        if (draft_find_player(draft, name))
            return error_input(error, "two players are called \"%s\"", name);
        if (!catalogue_enter(call->daemon->catalogue, name, draft, error))
            return false;
    }
    return true;
}

/* The file reader would speak of sections, which nobody has written here. */
static bool check_player_count(const Draft *draft, Error *error) {
    const char *format = given(draft, "format");
    int count = draft->player_count;
    if (count == SIDES || given(draft, "entries_from"))
        return true;
    if (count < SIDES)
        return error_input(error, "a tournament needs at least two players, not %d", count);
    return (format && !spelling_match(format, format_names[FORMAT_MATCH])) ||
           error_input(error, "a match is between two players; for %d, choose another format",
                       count);
}

ErrorKind proposal_draft(Call *call, Draft *draft) {
    Error *error = &call->error;
    if (call->source == FROM_HTTP && !check_names_no_file(call->args.settings, error))
        return ERROR_FORBIDDEN;
    if (!check_engines_known(call, error))
        return ERROR_NOT_FOUND;
    bool drafted = begin_draft(draft, event_set_database(call->daemon->event_set), error) &&
                   assign_settings(draft, &call->args, error) &&
                   enter_people(draft, call->args.people, error) && roster_load(draft, error) &&
                   enter_engines(draft, call, error) && check_player_count(draft, error);
    return drafted ? ERROR_NONE : ERROR_INPUT;
}
