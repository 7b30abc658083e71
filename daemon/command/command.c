#include "command/command.h"

#include "command/call.h"

/* Each may have a thread. */
enum { MAX_UNDER_WAY = 64 };

static void refuse_tournament(Call *call) {
    const EventSet *club = call->daemon->event_set;
    Buffer names = {0};
    for (int i = 0; i < event_set_count(club); i++)
        buffer_format(&names, "%s%s", i ? ", " : "",
                      runner_event(event_set_runner(club, i))->config->name);
    if (!event_set_count(club))
        call_refuse(call, COMMAND_UNKNOWN, "there is no tournament yet");
    else if (call->order.tournament)
        call_refuse(call, COMMAND_UNKNOWN, "there is no tournament \"%s\", only %s",
                    call->order.tournament, names.data);
    else
        call_refuse(call, COMMAND_MALFORMED, "name one of the tournaments: %s", names.data);
    buffer_free(&names);
}

static bool find_subject(Call *call, const Command *command) {
    const EventSet *club = call->daemon->event_set;
    if (call->order.tournament)
        call->runner = event_set_find(club, call->order.tournament);
    else if (command->subject != ABOUT_TOURNAMENT && !call->order.player)
        return true;
    else if (event_set_count(club) == 1)
        call->runner = event_set_runner(club, 0);
    return call->runner != NULL;
}

static const Command *command_of(const json_t *request, Error *error) {
    const char *name = json_string_value(json_object_get(request, "command"));
    if (name)
        return command_find(name, error);
    error_input(error, "a request is an object that names its \"command\"");
    return NULL;
}

static void dispatch(Call *call, const Command *command, const json_t *request) {
    if (!command_read(command, request, &call->order, &call->error))
        call_fail(call, COMMAND_MALFORMED);
    else if (!find_subject(call, command))
        refuse_tournament(call);
    else if (command->amend)
        call_amend(call, command->amend, NULL);
    else
        command->run(call);
}

void command_run(CommandContext *daemon, const json_t *request, CommandSource origin,
                 CommandReply *reply, void *context) {
    Call *call = call_new(daemon, origin, reply, context);
    const Command *command = command_of(request, &call->error);
    if (!command)
        call_fail(call, COMMAND_MALFORMED);
    else if (origin == FROM_HTTP && command_names_file(command, request))
        call_refuse(call, COMMAND_FORBIDDEN,
                    "nothing over HTTP may name a file; use `gomokud ctl %s`", command->name);
    else if (daemon->under_way > MAX_UNDER_WAY)
        call_refuse(call, COMMAND_BUSY, "%d commands are under way already", MAX_UNDER_WAY);
    else
        dispatch(call, command, request);
}
