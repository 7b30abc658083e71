#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "cli/cli.h"
#include "cli/ctl/print.h"
#include "cli/ctl/request.h"
#include "command/answer.h"
#include "command/command.h"
#include "command/control/remote.h"

static void add_usage(const Command *command, Error *error) {
    Buffer usage = {0};
    command_add_usage(command, &usage);
    error_wrap(error, "with-ctl-usage", ARG_TEXT("usage", usage.data));
    buffer_free(&usage);
}

static json_t *read_request(const Command *command, const Arguments *arguments, Error *error) {
    json_t *request = ctl_request_read(command, arguments_words(arguments) + 1,
                                       arguments_database(arguments), error);
    if (request && arguments_have(arguments, "dry-run"))
        json_object_set_new(request, dry_run_parameter.name, json_true());
    CommandArgs args = {0};
    bool is_sound = request && command_read(command, request, &args, error);
    command_args_free(&args);
    if (is_sound)
        return request;
    json_decref(request);
    if (error->kind != ERROR_SYSTEM)
        add_usage(command, error);
    return NULL;
}

static bool copy_json(const RemoteAnswer *answer, Error *error) {
    char bytes[65536];
    for (size_t left = answer->length, count; left; left -= count) {
        count = fread(bytes, 1, left < sizeof bytes ? left : sizeof bytes, answer->body);
        if (!count)
            return remote_fail_unanswered(error);
        fwrite(bytes, 1, count, stdout);
    }
    putchar('\n');
    return true;
}

static bool show_refusal(RemoteAnswer *answer, bool as_json, Error *error) {
    json_t *refusal = remote_read(answer, error);
    if (!refusal)
        return false;
    remote_check(answer->status, refusal, error);
    if (as_json)
        answer_print(json_incref(refusal), stdout);
    else
        ctl_log_notes(refusal);
    json_decref(refusal);
    return false;
}

static bool show_answer(const Command *command, RemoteAnswer *answer, bool as_json, Error *error) {
    if (answer->status != ANSWER_OK)
        return show_refusal(answer, as_json, error);
    if (as_json)
        return copy_json(answer, error);
    if (strcmp(command->name, "status") == 0)
        return ctl_print_status(answer->body, error);
    json_t *body = remote_read(answer, error);
    if (!body)
        return false;
    ctl_print_answer(body);
    json_decref(body);
    return true;
}

static bool run_ctl(const Arguments *arguments, Error *error) {
    const Command *command = command_find(arguments_word(arguments, 0), error);
    json_t *request = command ? read_request(command, arguments, error) : NULL;
    RemoteAnswer answer = {0};
    bool done = request && remote_open(arguments_database(arguments), request, &answer, error) &&
                show_answer(command, &answer, arguments_have(arguments, "json"), error);
    if (done && json_is_true(json_object_get(request, dry_run_parameter.name))) {
        fflush(stdout);
        log_say("ctl-dry-run");
    }
    remote_close(&answer);
    json_decref(request);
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
    .usage = "[--db PATH] [--json] [--dry-run] COMMAND [ARG...]",
    .summary = "Give a command to the daemon that holds the database",
    .details = "Arguments come in the order shown, or as PARAMETER=VALUE. TOURNAMENT may be left\n"
               "out where there is only one, but then drain, stop and status are about the daemon.",
    .print_more_help = list_commands,
    .min_words = 1,
    .max_words = ANY_NUMBER,
    .flags = {DATABASE_FLAG,
              {"json", NULL, "print the answer as JSON"},
              {"dry-run", NULL, "say what the command would do, and change nothing"}},
    .run = run_ctl,
};
