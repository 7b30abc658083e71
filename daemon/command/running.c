/* The commands that start and halt play, or reach a game at its table. */
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/teams/team.h"
#include "command/edits.h"
#include "command/handlers.h"
#include "config/finals.h"
#include "tournament/submissions.h"

static void refuse_state(Call *call) {
    TournamentState state = runner_state(call->runner);
    call_refuse(call, ERROR_REFUSED,
                state == STATE_WAITING ? "tournament-is-waiting" : "tournament-is",
                ARG_TEXT("tournament", call_tournament(call)),
                ARG_CODE("state", tournament_state_codes[state]));
}

static void then_unless_dry_run(Call *call, void (*then)(Call *call)) {
    if (call->args.dry_run)
        then(call);
    else
        runner_play(call->runner, call_then(call, then));
}

/* With sign-up, or after some have left, that could not be told when it was typed. */
static void note_small_field(Call *call) {
    int places = finals_places(runner_event(call->runner)->config);
    Qualifying now = places ? qualifying_of(call_facts(call), places) : (Qualifying){0};
    if (now.places < places)
        sentences_add(&call->notes, "finals-are-smaller", ARG_NUMBER("found", now.places),
                      ARG_NUMBER("wanted", places));
    qualifying_free(&now);
}

static void say_started(Call *call) {
    Sentences own = {0}, *message = call_outcome(call) ? &call_outcome(call)->message : &own;
    sentences_add(message, "tournament-started", ARG_TEXT("tournament", call_tournament(call)));
    runner_add_notes(call->runner, &call->notes);
    note_small_field(call);
    if (call_outcome(call))
        call_tell_outcome(call, json_object());
    else
        call_tell(call, message);
    sentences_free(&own);
}

static void start(Call *call) {
    then_unless_dry_run(call, say_started);
}

static void start_with_those_present(Call *call) {
    if (!call_facts(call)->match_count && !teams_check_sizes(call_facts(call), &call->error)) {
        call->error.kind = ERROR_REFUSED;
        call_fail(call, &call->error);
        return;
    }
    if (format_lacks_entries(call_facts(call)) && !call_facts(call)->rules.qualifiers)
        call_refuse(call, ERROR_REFUSED, "too-few-to-start");
    else if (runner_state(call->runner) == STATE_WAITING &&
             submissions_precede_play(runner_event(call->runner)->config))
        call_edit(call, EDIT_CLOSE_SUBMISSIONS, start);
    else if (runner_state(call->runner) == STATE_WAITING && call_facts(call)->rules.check_in)
        call_edit(call, EDIT_CLOSE_CHECK_IN, start);
    else
        start(call);
}

void handle_start(Call *call) {
    TournamentState state = runner_state(call->runner);
    if (state == STATE_RUNNING || state == STATE_FINISHED)
        refuse_state(call);
    else if (state == STATE_WAITING && call_facts(call)->rules.qualifiers)
        call_edit(call, EDIT_CONFIRM_QUALIFIERS, start_with_those_present);
    else
        start_with_those_present(call);
}

static void say_resumed(Call *call) {
    runner_add_notes(call->runner, &call->notes);
    call_say(call, "tournament-resumed", ARG_TEXT("tournament", call_tournament(call)));
}

/* A ladder can run for days with no match, and a pause then leaves it waiting. */
void handle_resume(Call *call) {
    TournamentState state = runner_state(call->runner);
    if (state == STATE_PAUSED)
        then_unless_dry_run(call, say_resumed);
    else if (state == STATE_WAITING && format_traits(call_facts(call)->rules.format)->is_ladder)
        handle_start(call);
    else
        refuse_state(call);
}

static const char *const consequences[] = {
    [HALT_DRAIN] = "halt-drains", [HALT_PAUSE] = "halt-keeps-people", [HALT_DROP] = "halt-drops"};

static void say_halted(Call *call) {
    call_say(call, "tournament-paused", ARG_TEXT("tournament", call_tournament(call)),
             ARG_CODE("consequence", call->content));
}

static void halt_daemon(Call *call, Halt how) {
    EventSet *set = call->daemon->event_set;
    bool is_real = !call->args.dry_run;
    call_say(call, "daemon-exits", ARG_CODE("consequence", consequences[how]));
    if (is_real)
        event_set_close(set, how);
}

static void halt(Call *call, Halt how) {
    TournamentState state = call->runner ? runner_state(call->runner) : STATE_RUNNING;
    call->content = (void *)consequences[how];
    if (!call->runner)
        halt_daemon(call, how);
    else if (state == STATE_WAITING || state == STATE_FINISHED)
        refuse_state(call);
    else if (call->args.dry_run)
        say_halted(call);
    else
        runner_halt(call->runner, how, call_then(call, say_halted));
}

void handle_pause(Call *call) {
    halt(call, HALT_PAUSE);
}

void handle_drain(Call *call) {
    halt(call, HALT_DRAIN);
}

void handle_stop(Call *call) {
    halt(call, HALT_DROP);
}

static void say_time_added(Call *call) {
    call_say(call, "time-added", ARG_TEXT("player", call->args.player),
             ARG_NUMBER("seconds", (double)call->args.time / 1000));
}

void handle_add_time(Call *call) {
    const CommandArgs *args = &call->args;
    const Tournament *facts = call_facts(call);
    int entry = call_find_player(call);
    if (entry == NO_ENTRY) {
        call_refuse(call, ERROR_NOT_FOUND, "no-such-player", ARG_TEXT("player", args->player));
        return;
    }
    const LiveGame *game = runner_game_of(call->runner, entry);
    Action gift = {.kind = ACTION_ADD_TIME, .number = (int)args->time};
    if (!game || !game->has_started || facts->entries[entry].is_engine)
        call_refuse(call, ERROR_REFUSED, "no-clock-to-add-to");
    else if (args->dry_run)
        say_time_added(call);
    else
        runner_act(call->runner, entry,
                   &(PersonAction){game->record.id, NOT_STATED, NOT_STATED, gift},
                   call_then(call, say_time_added));
}
