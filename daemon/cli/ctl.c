#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "cli/cli.h"
#include "cli/ctl_text.h"
#include "cli/ctl_words.h"
#include "command/command.h"
#include "command/remote.h"
#include "report/values.h"
#include "words/words.h"

static bool check_status(int status, const json_t *answer, Error *error) {
    const char *why = json_string_value(json_object_get(answer, "error"));
    if (status == ANSWER_OK)
        return true;
    bool may_pass = status == ERROR_SYSTEM || status == ERROR_TOO_MANY;
    return (may_pass ? error_system : error_input)(error, "%s", why ? why : "it failed");
}

/* Only a command that may name a tournament needs to know them. */
static bool ask_for_overview(const Command *command, const Arguments *arguments, json_t **overview,
                             Error *error) {
    if (command->subject == ABOUT_DAEMON || !arguments_word(arguments, 1))
        return true;
    int status = 0;
    json_t *request = json_pack("{ss}", "command", "status");
    *overview = remote_ask(arguments_database(arguments), request, &status, error);
    json_decref(request);
    return *overview && check_status(status, *overview, error);
}

static void add_usage(const Command *command, Error *error) {
    Buffer text = {0};
    buffer_format(&text, "%s\nusage: gomokud ctl ", words_english(&error->sentence).text);
    command_add_usage(command, &text);
    error_input(error, "%s", text.data);
    buffer_free(&text);
}

static json_t *read_request(const Command *command, const Arguments *arguments,
                            const json_t *overview, Error *error) {
    json_t *request = ctl_words_to_request(command, arguments_words(arguments) + 1,
                                           json_object_get(overview, "tournaments"), error);
    CommandArgs order = {0};
    bool is_sound = request && command_read(command, request, &order, error);
    command_args_free(&order);
    if (is_sound)
        return request;
    json_decref(request);
    if (error->kind == ERROR_INPUT)
        add_usage(command, error);
    return NULL;
}

static void print_json(json_t *answer) {
    Buffer line = {0};
    value_write_line(json_incref(answer), &line);
    fputs(buffer_text(&line), stdout);
    buffer_free(&line);
}

static bool send_request(const Arguments *arguments, const json_t *request, Error *error) {
    int status = 0;
    json_t *answer = remote_ask(arguments_database(arguments), request, &status, error);
    bool done = answer && check_status(status, answer, error);
    if (answer && arguments_have(arguments, "json"))
        print_json(answer);
    else if (done)
        ctl_text_print(answer);
    json_decref(answer);
    return done;
}

static bool run_ctl(const Arguments *arguments, Error *error) {
    const Command *command = command_find(arguments_word(arguments, 0), error);
    json_t *overview = NULL, *request = NULL;
    if (command && ask_for_overview(command, arguments, &overview, error))
        request = read_request(command, arguments, overview, error);
    bool done = request && send_request(arguments, request, error);
    json_decref(request);
    json_decref(overview);
    return done;
}

static void list_commands(void) {
    for (const Command *command = commands; command->name; command++) {
        Buffer usage = {0};
        command_add_usage(command, &usage);
        printf("  %s\n      %s\n", usage.data, command->help);
        buffer_free(&usage);
    }
    putchar('\n');
}

const Subcommand ctl_subcommand = {
    .name = "ctl",
    .usage = "[--db PATH] [--json] COMMAND [ARG...]",
    .summary = "Give a command to the daemon that holds the database",
    .details = "Arguments come in the order shown, or as PARAMETER=VALUE. TOURNAMENT may be left\n"
               "out where there is only one, but then drain, stop and status are about the daemon.",
    .print_more_help = list_commands,
    .min_words = 1,
    .max_words = ANY_NUMBER,
    .flags = {DATABASE_FLAG, {"json", NULL, "print the answer as JSON"}},
    .run = run_ctl,
};
