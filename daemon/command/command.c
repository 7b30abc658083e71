#include "command/command.h"

#include "arbiter/tournament/format.h"
#include "command/call.h"
#include "command/handlers.h"
#include "command/table.h"

/* Each may have a thread. */
enum { MAX_UNDER_WAY = 64 };

/* It has no settings to change and nothing to play. A game may be corrected where no pairing
 * follows from it. */
static bool suits_import(const Call *call) {
    bool is_correction = call->edit_kind == EDIT_CORRECT || call->edit_kind == EDIT_UNDO;
    return call->then == handle_status || call->then == handle_delete ||
           call->edit_kind == EDIT_SPLIT_PLAYER ||
           (call->then == handle_edit && is_correction &&
            format_traits(call_facts(call)->rules.format)->is_imported);
}

static void on_opened(void *context, Runner *runner, const Error *failure) {
    Call *call = context;
    if (failure) {
        call_fail(call, failure);
        return;
    }
    call->runner = runner;
    runner_hold(runner);
    bool is_imported = runner_event(runner)->is_imported;
    if (is_imported && call->daemon->is_importing)
        call_refuse(call, ERROR_REFUSED, "import-under-way");
    else if (is_imported && !suits_import(call))
        call_refuse(call, ERROR_REFUSED, "command-of-import",
                    ARG_TEXT("tournament", call_tournament(call)));
    else
        call->then(call);
}

static const Command *command_of(const json_t *request, Error *error) {
    const char *name = json_string_value(json_object_get(request, "command"));
    if (name)
        return command_find(name, error);
    error_set(error, ERROR_INPUT, "request-without-command");
    return NULL;
}

static bool is_about_tournament(const Command *command, const CommandArgs *args) {
    if (command->subject == ABOUT_EITHER)
        return args->tournament || (args->player && !args->member) || args->round || args->sign_up;
    return command->subject == ABOUT_TOURNAMENT ||
           (command->subject == ABOUT_PLAYER && args->tournament);
}

static void dispatch(Call *call, const Command *command) {
    call->then = command->run;
    call->edit_kind = command->edit;
    call->changes_daemon = command->changes && command->subject == ABOUT_DAEMON;
    if (is_about_tournament(command, &call->args))
        event_set_open(call->daemon->event_set, call->args.tournament,
                       (RunnerCallback){on_opened, call});
    else
        command->run(call);
}

void command_run(CommandContext *daemon, const json_t *request, CommandSource source,
                 CommandReply *reply, void *context) {
    Call *call = call_new(daemon, source, reply, context);
    const Command *command = command_of(request, &call->error);
    if (command && source == FROM_HTTP && command_names_file(command, request))
        call_refuse(call, ERROR_FORBIDDEN, "file-over-http", ARG_TEXT("command", command->name));
    else if (command && daemon->under_way > MAX_UNDER_WAY)
        call_refuse(call, ERROR_TOO_MANY, "too-many-commands", ARG_NUMBER("limit", MAX_UNDER_WAY));
    else if (command && command_read(command, request, &call->args, &call->error))
        dispatch(call, command);
    else
        call_fail(call, &call->error);
}
