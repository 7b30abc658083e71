/* The commands that start and halt play, or reach a game at its table. */
#include "arbiter/support/memory.h"
#include "command/amend/amend.h"
#include "command/handlers.h"

static void refuse_state(Call *call) {
    call_refuse(call, COMMAND_REFUSED, "%s is %s", call_tournament(call),
                runner_state(call->runner) == STATE_WAITING
                    ? "waiting to be started"
                    : tournament_state_names[runner_state(call->runner)]);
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
        call_say(call, "%s Then the daemon exits.", consequence);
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
    int entry = tournament_find_entry(&event->facts, call->order.player);
    if (entry != NO_ENTRY && event->facts.entries[entry].is_engine &&
        !event->entrants[entry].engine)
        call_refuse(call, COMMAND_REFUSED,
                    "%s is an engine that was not started with the others, so it cannot join now",
                    call->order.player);
    else
        call_amend(call, amend_enter, NULL);
}

void handle_add_time(Call *call) {
    const CommandArgs *order = &call->order;
    int entry = tournament_find_entry(call_facts(call), order->player);
    if (entry == NO_ENTRY)
        call_refuse(call, COMMAND_UNKNOWN, "there is no player \"%s\"", order->player);
    else
        runner_add_time(call->runner, entry, order->time,
                        call_then_say(call, mem_format("%s has %g s more.", order->player,
                                                       (double)order->time / 1000)));
}
