/* The commands that start and halt play, or reach a game at its table. */
#include "arbiter/support/memory.h"
#include "command/amend/amend.h"
#include "command/handlers.h"

static void refuse_state(Call *call) {
    call_refuse(call, COMMAND_REFUSED, "%s is %s", call_tournament(call),
                director_state(call->director) == STATE_WAITING
                    ? "waiting to be started"
                    : tournament_state_names[director_state(call->director)]);
}

static void play(Call *call) {
    director_play(call->director,
                  call_then_say(call, mem_format("%s has started.", call_tournament(call))));
}

void handle_start(Call *call) {
    TournamentState state = director_state(call->director);
    if (state == STATE_RUNNING || state == STATE_FINISHED)
        refuse_state(call);
    else if (state == STATE_WAITING && call_facts(call)->rules.check_in)
        call_amend(call, amend_close_check_in, play);
    else
        play(call);
}

void handle_resume(Call *call) {
    if (director_state(call->director) != STATE_PAUSED)
        refuse_state(call);
    else
        director_play(call->director,
                      call_then_say(call, mem_format("%s goes on.", call_tournament(call))));
}

static void halt(Call *call, Halt how, const char *consequence) {
    Club *club = call->desk->club;
    if (!call->director) {
        call_say(call, "%s Then the daemon exits.", consequence);
        club_close(club, how);
        return;
    }
    TournamentState state = director_state(call->director);
    if (state == STATE_WAITING || state == STATE_FINISHED)
        refuse_state(call);
    else
        director_halt(call->director, how,
                      call_then_say(call, mem_format("%s is paused. %s", call_tournament(call),
                                                     consequence)));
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
    const Contest *contest = director_contest(call->director);
    int entry = tournament_find_entry(&contest->facts, call->order.player);
    if (entry != NO_ENTRY && contest->facts.entries[entry].is_engine &&
        !contest->contestants[entry].engine)
        call_refuse(call, COMMAND_REFUSED,
                    "%s is an engine that was not started with the others, so it cannot join now",
                    call->order.player);
    else
        call_amend(call, amend_enter, NULL);
}

void handle_add_time(Call *call) {
    const Order *order = &call->order;
    int entry = tournament_find_entry(call_facts(call), order->player);
    if (entry == NO_ENTRY)
        call_refuse(call, COMMAND_UNKNOWN, "there is no player \"%s\"", order->player);
    else
        director_add_time(call->director, entry, order->time,
                          call_then_say(call, mem_format("%s has %g s more.", order->player,
                                                         (double)order->time / 1000)));
}
