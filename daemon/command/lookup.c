/* Reading the table of commands, and requests by it. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "command/table.h"
#include "config/spelling.h"

static void refuse_command(const char *name, Error *error) {
    int count = 0;
    while (commands[count].name)
        count++;
    const char **names = mem_new((size_t)count + 1, sizeof *names);
    for (int i = 0; i < count; i++)
        names[i] = commands[i].name;
    Buffer hint = {0};
    if (spelling_nearest(name, names))
        buffer_format(&hint, " (did you mean %s?)", spelling_nearest(name, names));
    error_input(error, "there is no command \"%.*s\"%s; `gomokud ctl --help` lists them",
                spelling_excerpt(name), name, buffer_text(&hint));
    buffer_free(&hint);
    free(names);
}

const Command *command_find(const char *name, Error *error) {
    for (const Command *command = commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    refuse_command(name, error);
    return NULL;
}

const Parameter *command_parameter(const Command *command, const char *name) {
    for (int i = 0; command->parameters[i]; i++)
        if (strcmp(command->parameters[i]->name, name) == 0)
            return command->parameters[i];
    if (command->changes && strcmp(name, dry_run_parameter.name) == 0)
        return &dry_run_parameter;
    bool is_tournament = strcmp(name, tournament_parameter.name) == 0;
    return is_tournament && command->subject != ABOUT_DAEMON ? &tournament_parameter : NULL;
}

static void add_parameter_usage(const Parameter *parameter, bool is_required, Buffer *out) {
    buffer_add(out, is_required ? " " : " [");
    if (parameter->type == PARAMETER_SWITCH)
        buffer_add(out, parameter->name);
    else if (parameter->type == PARAMETER_SETTINGS)
        buffer_add(out, "KEY=VALUE...");
    else if (parameter->type == PARAMETER_NAMES)
        buffer_format(out, "%s=NAME...", parameter->name);
    else
        for (const char *letter = parameter->name; *letter; letter++)
            buffer_add_char(out, (char)toupper(*letter));
    buffer_add(out, is_required ? "" : "]");
}

void command_add_usage(const Command *command, Buffer *out) {
    buffer_add(out, command->name);
    if (command->subject != ABOUT_DAEMON)
        add_parameter_usage(&tournament_parameter, false, out);
    for (int i = 0; command->parameters[i]; i++)
        add_parameter_usage(command->parameters[i], i < command->required, out);
}

bool command_names_file(const Command *command, const json_t *request) {
    for (int i = 0; command->parameters[i]; i++) {
        const json_t *value = json_object_get(request, command->parameters[i]->name);
        if (command->parameters[i]->type == PARAMETER_FILE &&
            (i < command->required || (value && !json_is_null(value))))
            return true;
    }
    return false;
}

static bool read_given(const Command *command, const char *key, CommandArgs *args, Error *error) {
    const Parameter *parameter = command_parameter(command, key);
    if (parameter)
        return !command_args_has(args, key) || command_args_read(args, parameter, error);
    return strcmp(key, "command") == 0 || error_input(error, "%s has no parameter \"%.*s\"",
                                                      command->name, spelling_excerpt(key), key);
}

bool command_read(const Command *command, const json_t *request, CommandArgs *args, Error *error) {
    *args = (CommandArgs){.request = json_deep_copy(request)};
    const char *key;
    json_t *value;
    json_object_foreach(args->request, key, value) {
        if (!read_given(command, key, args, error))
            return false;
    }
    for (int i = 0; i < command->required; i++)
        if (!command_args_has(args, command->parameters[i]->name))
            return error_input(error, "%s needs the parameter \"%s\"", command->name,
                               command->parameters[i]->name);
    return true;
}
