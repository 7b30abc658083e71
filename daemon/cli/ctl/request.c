#include "cli/ctl/request.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "command/control/remote.h"
#include "config/finals.h"
#include "config/option/option.h"
#include "config/spelling.h"

typedef struct {
    const Command *command;
    const char *database;
    json_t *request;
    int count;
    const char **plain; /* the words that do not name their parameter */
    Error *error;
} RequestReader;

static json_t *text_value(const char *text, Error *error) {
    json_t *value = json_string(text);
    if (!value)
        error_set(error, ERROR_INPUT, "argument-not-text");
    return value;
}

/* The daemon has a folder of its own. */
static json_t *path_value(const char *path, Error *error) {
    char *folder = getcwd(NULL, 0);
    if (!folder) {
        error_set(error, ERROR_SYSTEM, "no-current-folder", ARG_TEXT("why", strerror(errno)));
        return NULL;
    }
    char *absolute = path_join(folder, path);
    json_t *value = text_value(absolute, error);
    free(absolute);
    free(folder);
    return value;
}

static json_t *input_value(const Parameter *parameter, Error *error) {
    char *text = file_read_text("/dev/stdin", NULL, (size_t)parameter->max, error);
    json_t *value = text ? text_value(text, error) : NULL;
    free(text);
    return value;
}

static bool is_number(const char *word) {
    char *end = NULL;
    (void)strtoll(word, &end, 10);
    return *word && !*end;
}

/* A word of the wrong kind stays a text, which the command's own check refuses. */
static json_t *value_of(const Parameter *parameter, const char *word, Error *error) {
    bool is_yes = spelling_match(word, "yes") || spelling_match(word, "true");
    bool is_no = spelling_match(word, "no") || spelling_match(word, "false");
    if (parameter->type == PARAMETER_NUMBER && is_number(word))
        return json_integer(strtoll(word, NULL, 10));
    if (parameter->type == PARAMETER_SWITCH && (is_yes || is_no))
        return json_boolean(is_yes);
    if (parameter->type == PARAMETER_TEXT && strcmp(word, "-") == 0)
        return input_value(parameter, error);
    return parameter->type == PARAMETER_FILE ? path_value(word, error) : text_value(word, error);
}

static json_t *member_of(json_t *request, const char *key, json_t *(*make)(void)) {
    if (!json_object_get(request, key))
        json_object_set_new(request, key, make());
    return json_object_get(request, key);
}

static bool put(json_t *object, const char *key, json_t *value, Error *error) {
    if (value && json_object_get(object, key)) {
        json_decref(value);
        return error_set(error, ERROR_INPUT, "argument-given-twice", ARG_TEXT("parameter", key));
    }
    return value && (json_object_set_new(object, key, value) == 0 ||
                     error_set(error, ERROR_INPUT, "argument-not-text"));
}

static bool give(RequestReader *reader, const Parameter *parameter, const char *word) {
    json_t *value = value_of(parameter, word, reader->error);
    if (!value || parameter->type != PARAMETER_NAMES)
        return put(reader->request, parameter->name, value, reader->error);
    json_array_append_new(member_of(reader->request, parameter->name, json_array), value);
    return true;
}

static bool give_setting(RequestReader *reader, const char *key, const char *word) {
    const Option *option = option_find(SECTION_TOURNAMENT, finals_own_key(key));
    option = option ? option : option_find(SECTION_ENGINE, key);
    bool is_path = option && option->type == &path_type && !spelling_match(word, option->zero);
    json_t *value = is_path ? path_value(word, reader->error) : text_value(word, reader->error);
    return put(member_of(reader->request, "settings", json_object), key, value, reader->error);
}

static bool read_word(RequestReader *reader, const char *word) {
    size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    if (word[length] == '.' && command_parameter(reader->command, "settings") &&
        (option_find(SECTION_ENGINE, word) || option_find(SECTION_TOURNAMENT, word)))
        length = strcspn(word, "=");
    char *key = mem_format("%.*s", (int)length, word);
    const Parameter *parameter = command_parameter(reader->command, key);
    bool has_value = length && word[length] == '=', is_read = true;
    /* In any spelling: taken for a reason or a name, it would let the command be done. */
    if (reader->command->changes && spelling_match(word, dry_run_parameter.name))
        is_read = give(reader, &dry_run_parameter, "yes");
    else if (parameter && has_value)
        is_read = give(reader, parameter, word + length + 1);
    else if (parameter && !word[length] && parameter->type == PARAMETER_SWITCH)
        is_read = give(reader, parameter, "yes");
    else if (has_value && command_parameter(reader->command, "settings"))
        is_read = give_setting(reader, key, word + length + 1);
    else if (has_value)
        is_read = error_set(reader->error, ERROR_INPUT, "unknown-parameter",
                            ARG_TEXT("command", reader->command->name), ARG_TEXT("parameter", key));
    else
        reader->plain[reader->count++] = word;
    free(key);
    return is_read;
}

/* Fills `open` with the parameters that plain words may stand for, in order. */
static int list_open(const RequestReader *reader, const Parameter **open) {
    int count = 0;
    for (const Parameter *const *next = reader->command->parameters; *next; next++) {
        ParameterType type = (*next)->type;
        if (type != PARAMETER_SWITCH && type != PARAMETER_NAMES && type != PARAMETER_SETTINGS &&
            !json_object_get(reader->request, (*next)->name))
            open[count++] = *next;
    }
    return count;
}

static bool is_named(const json_t *tournament, const char *word) {
    const char *name = json_string_value(json_object_get(tournament, "tournament"));
    char *composed = text_compose(word);
    bool is_same = name && composed && strcmp(name, composed) == 0;
    free(composed);
    return is_same;
}

/* The daemon does not list one that `run` or an import has made, until a command has opened it. */
static bool is_in_database(const RequestReader *reader) {
    int status = 0;
    Error ignored;
    json_t *request = json_pack("{ss ss}", "command", "status", "tournament", reader->plain[0]);
    json_t *answer = request ? remote_ask(reader->database, request, &status, &ignored) : NULL;
    bool is_found = answer && remote_check(status, answer, &ignored);
    json_decref(answer);
    json_decref(request);
    return is_found;
}

static bool ask_if_tournament(const RequestReader *reader, bool *is_tournament) {
    int status = 0;
    json_t *request = json_pack("{ss}", "command", "status");
    json_t *answer = remote_ask(reader->database, request, &status, reader->error);
    bool is_answered = answer && remote_check(status, answer, reader->error);
    const json_t *tournaments = json_object_get(answer, "tournaments");
    *is_tournament = json_array_size(tournaments) != 1 ||
                     is_named(json_array_get(tournaments, 0), reader->plain[0]) ||
                     is_in_database(reader);
    json_decref(answer);
    json_decref(request);
    return is_answered;
}

/* As in `game cup 3 An` and `status cup`. */
static bool stands_before_number(const RequestReader *reader, const Parameter *first) {
    return first->type == PARAMETER_NUMBER && !is_number(reader->plain[0]) &&
           (reader->count > 1 ? is_number(reader->plain[1]) : !reader->command->required);
}

static bool starts_with_tournament(const RequestReader *reader, const Parameter **open, int room,
                                   bool *starts) {
    *starts = reader->count && reader->command->subject != ABOUT_DAEMON &&
              !json_object_get(reader->request, tournament_parameter.name);
    bool is_about_player =
        reader->command->subject == ABOUT_PLAYER || json_object_get(reader->request, "member");
    *starts &= !is_about_player || reader->count > room;
    return !*starts || reader->count > room || stands_before_number(reader, open[0]) ||
           ask_if_tournament(reader, starts);
}

static bool place_plain_words(RequestReader *reader) {
    const Parameter *open[COMMAND_MAX_PARAMETERS];
    int room = list_open(reader, open);
    bool has_tournament = false;
    if (!starts_with_tournament(reader, open, room, &has_tournament))
        return false;
    int first = has_tournament;
    if (reader->count - first > room)
        return error_set(reader->error, ERROR_INPUT, "argument-too-many",
                         ARG_TEXT("argument", reader->plain[first + room]));
    bool placed = !first || give(reader, &tournament_parameter, reader->plain[0]);
    for (int i = 0; placed && i < room && first + i < reader->count; i++)
        placed = give(reader, open[i], reader->plain[first + i]);
    return placed;
}

json_t *ctl_request_read(const Command *command, const char *const *words, const char *database,
                         Error *error) {
    size_t count = 0;
    while (words[count])
        count++;
    RequestReader reader = {command,
                            database,
                            json_pack("{ss}", "command", command->name),
                            0,
                            mem_new(count + 1, sizeof(char *)),
                            error};
    bool is_read = true;
    for (size_t i = 0; is_read && i < count; i++)
        is_read = read_word(&reader, words[i]);
    is_read = is_read && place_plain_words(&reader);
    free(reader.plain);
    if (is_read)
        return reader.request;
    json_decref(reader.request);
    return NULL;
}
