#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "base/log.h"
#include "play/direction.h"

static void assign(void *context, int table, const Assignment *assignment) {
    Runner *runner = context;
    runner->is_at_rest = false;
    site_assign(runner, table, assignment);
}

static void drop(void *context, int table) {
    Runner *runner = context;
    if (table < runner->site_count)
        site_drop(runner->sites[table]);
}

static void notice(void *context, const char *text) {
    (void)context;
    log_line("%s", text);
}

static void on_ended(void *context, const Error *failure) {
    Runner *runner = context;
    runner->is_at_rest = true;
    if (failure) {
        runner->trouble = *failure;
        runner->is_playing = false;
    }
    for (int table = 0; table < runner->site_count; table++)
        site_close_station(runner->sites[table]);
    runner_announce(runner, (Callback){0});
}

static void on_round(void *context, const Numbers *pairs, const Error *failure) {
    Runner *runner = context;
    runner->pairer = NULL;
    scheduler_take_round(runner->scheduler, pairs, failure);
}

static bool ask_for_round(void *context, Error *error) {
    Runner *runner = context;
    const Event *event = runner->event;
    runner->pairer = pairer_start(threads_main_loop(runner->hall), event->config, &event->facts,
                                  (PairerListener){runner, on_round}, error);
    return runner->pairer != NULL;
}

static void cancel_round(void *context) {
    pairer_cancel(((Runner *)context)->pairer);
}

Runner *runner_new(Threads *hall, Event *event, const Listeners *audience) {
    Runner *runner = mem_new(1, sizeof *runner);
    SchedulerPorts ports = {
        runner, assign,   drop,          runner_store_matches, runner_store_game,
        notice, on_ended, ask_for_round, cancel_round};
    *runner = (Runner){
        .hall = hall,
        .event = event,
        .audience = audience,
        .scheduler = scheduler_new(event, loop_timeline(threads_main_loop(hall)), ports),
        .is_at_rest = true,
    };
    return runner;
}

void runner_free(Runner *runner) {
    for (int table = 0; table < runner->site_count; table++) {
        free(runner->sites[table]->waiters);
        free(runner->sites[table]);
    }
    scheduler_free(runner->scheduler);
    free(runner->sites);
    free(runner->previous_games);
    free(runner);
}

const Event *runner_event(const Runner *runner) {
    return runner->event;
}

TournamentState runner_state(const Runner *runner) {
    const Tournament *facts = &runner->event->facts;
    if (runner->is_at_rest && format_is_finished(facts))
        return STATE_FINISHED;
    if (!runner->is_at_rest || (runner->is_playing && !runner->is_closing))
        return runner->is_playing || runner->is_closing ? STATE_RUNNING : STATE_PAUSED;
    return facts->match_count ? STATE_PAUSED : STATE_WAITING;
}

const Error *runner_trouble(const Runner *runner) {
    return runner->trouble.kind ? &runner->trouble : NULL;
}

bool runner_is_done(const Runner *runner) {
    return runner->is_at_rest && runner->writes == 0;
}

void runner_play(Runner *runner, Callback callback) {
    if (runner->is_closing || runner->store_failure) {
        refuse(callback, ERROR_REFUSED, "the daemon is stopping");
        return;
    }
    runner->trouble.kind = ERROR_NONE;
    runner->is_playing = true;
    runner->is_at_rest = false;
    scheduler_start(runner->scheduler);
    runner_announce(runner, callback);
}

void runner_halt(Runner *runner, Halt how, Callback callback) {
    if (!runner->is_closing)
        runner->is_playing = false;
    runner->is_attended = false;
    scheduler_stop(runner->scheduler, how == HALT_DROP);
    for (int table = 0; table < runner->site_count; table++) {
        TableProxy *site = runner->sites[table];
        if (assignment_has_people(&site->assignment) &&
            (how == HALT_PAUSE || site->phase != SITE_PLAYING))
            site_drop(site);
    }
    runner_announce(runner, callback);
}

void runner_hold(Runner *runner) {
    (void)runner;
}

void runner_release(Runner *runner) {
    (void)runner;
}

int runner_round(const Runner *runner) {
    return round_current(&runner->event->facts);
}

bool runner_is_finished(const Runner *runner) {
    return format_is_finished(&runner->event->facts);
}

const Error *runner_engine_trouble(const Runner *runner, int entry) {
    (void)runner, (void)entry;
    return NULL;
}
