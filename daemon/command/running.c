/* The commands that start and halt play, or reach a game at its table. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "command/amend/amend.h"
#include "command/handlers.h"

static void refuse(Call *call, ErrorKind kind, char *text) {
    call_refuse(call, kind, "uncoded", ARG_TEXT("text", text));
    free(text);
}

typedef struct {
    Call *call;
    char *text;
} Saying;

static void say(void *context, const Error *failure) {
    Saying *saying = context;
    Call *call = saying->call;
    if (failure) {
        call->error = *failure;
        call->error.kind = failure->kind == ERROR_INPUT ? ERROR_REFUSED : failure->kind;
        call_fail(call, &call->error);
    } else {
        char *text = mem_format("%s%s", call_amend_message(call), saying->text);
        call_say(call, "uncoded", ARG_TEXT("text", text));
        free(text);
    }
    free(saying->text);
    free(saying);
}

static Callback call_then_say(Call *call, char *text) {
    return (Callback){say, mem_copy(&(Saying){call, text}, sizeof(Saying))};
}

static void refuse_state(Call *call) {
    refuse(call, ERROR_REFUSED,
           mem_format("%s is %s", call_tournament(call),
                      runner_state(call->runner) == STATE_WAITING
                          ? "waiting to be started"
                          : tournament_state_names[runner_state(call->runner)]));
}

static void play(Call *call) {
    runner_play(call->runner,
                call_then_say(call, mem_format("%s has started.", call_tournament(call))));
}

void handle_start(Call *call) {
    TournamentState state = runner_state(call->runner);
    if (state == STATE_RUNNING || state == STATE_FINISHED)
        refuse_state(call);
    else if (state == STATE_WAITING && call_facts(call)->rules.check_in)
        call_amend(call, amend_close_check_in, play);
    else
        play(call);
}

void handle_resume(Call *call) {
    if (runner_state(call->runner) != STATE_PAUSED)
        refuse_state(call);
    else
        runner_play(call->runner,
                    call_then_say(call, mem_format("%s goes on.", call_tournament(call))));
}

static void halt(Call *call, Halt how, const char *consequence) {
    EventSet *club = call->daemon->event_set;
    if (!call->runner) {
        Callback said = call_then_say(call, mem_format("%s Then the daemon exits.", consequence));
        said.call(said.context, NULL);
        event_set_close(club, how);
        return;
    }
    TournamentState state = runner_state(call->runner);
    if (state == STATE_WAITING || state == STATE_FINISHED)
        refuse_state(call);
    else
        runner_halt(call->runner, how,
                    call_then_say(
                        call, mem_format("%s is paused. %s", call_tournament(call), consequence)));
}

void handle_pause(Call *call) {
    halt(call, HALT_PAUSE, "People's games are kept with their clocks.");
}

void handle_drain(Call *call) {
    halt(call, HALT_DRAIN, "The games under way finish.");
}

void handle_stop(Call *call) {
    halt(call, HALT_DROP, "People's games are kept; those between engines will be played again.");
}

void handle_enter(Call *call) {
    const Event *event = runner_event(call->runner);
    int entry = tournament_find_entry(&event->facts, call->args.player);
    if (entry != NO_ENTRY && event->facts.entries[entry].is_engine &&
        !event->entrants[entry].engine)
        refuse(call, ERROR_REFUSED,
               mem_format(
                   "%s is an engine that was not started with the others, so it cannot join now",
                   call->args.player));
    else
        call_amend(call, amend_enter, NULL);
}

void handle_add_time(Call *call) {
    const CommandArgs *order = &call->args;
    int entry = tournament_find_entry(call_facts(call), order->player);
    if (entry == NO_ENTRY)
        refuse(call, ERROR_NOT_FOUND, mem_format("there is no player \"%s\"", order->player));
    else
        runner_add_time(call->runner, entry, order->time,
                        call_then_say(call, mem_format("%s has %g s more.", order->player,
                                                       (double)order->time / 1000)));
}
