#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "base/log.h"
#include "play/direction.h"

static void assign(void *context, int table, const Assignment *assignment) {
    Director *director = context;
    director->is_at_rest = false;
    site_assign(director, table, assignment);
}

static void drop(void *context, int table) {
    Director *director = context;
    if (table < director->site_count)
        site_drop(director->sites[table]);
}

static void notice(void *context, const char *text) {
    (void)context;
    log_line("%s", text);
}

static void on_ended(void *context, const Error *failure) {
    Director *director = context;
    director->is_at_rest = true;
    if (failure) {
        director->trouble = *failure;
        director->is_playing = false;
    }
    for (int table = 0; table < director->site_count; table++)
        site_close_station(director->sites[table]);
    director_announce(director, (Callback){0});
}

static void on_round(void *context, const Numbers *pairs, const Error *failure) {
    Director *director = context;
    director->pairer = NULL;
    scheduler_take_round(director->scheduler, pairs, failure);
}

static bool ask_for_round(void *context, Error *error) {
    Director *director = context;
    const Contest *contest = director->contest;
    director->pairer = pairer_start(hall_main_loop(director->hall), contest->config,
                                    &contest->facts, (PairerListener){director, on_round}, error);
    return director->pairer != NULL;
}

static void cancel_round(void *context) {
    pairer_cancel(((Director *)context)->pairer);
}

Director *director_new(Hall *hall, Contest *contest, const Audience *audience) {
    Director *director = mem_new(1, sizeof *director);
    SchedulerPorts ports = {
        director, assign,        drop,        director_store_matches, director_store_game, notice,
        on_ended, ask_for_round, cancel_round};
    *director = (Director){
        .hall = hall,
        .contest = contest,
        .audience = audience,
        .scheduler = scheduler_new(contest, loop_timeline(hall_main_loop(hall)), ports),
        .is_at_rest = true,
    };
    return director;
}

void director_free(Director *director) {
    for (int table = 0; table < director->site_count; table++) {
        free(director->sites[table]->waiters);
        free(director->sites[table]);
    }
    scheduler_free(director->scheduler);
    free(director->sites);
    free(director->previous_games);
    free(director);
}

const Contest *director_contest(const Director *director) {
    return director->contest;
}

TournamentState director_state(const Director *director) {
    const Tournament *facts = &director->contest->facts;
    if (director->is_at_rest && format_is_finished(facts))
        return STATE_FINISHED;
    if (!director->is_at_rest || (director->is_playing && !director->is_closing))
        return director->is_playing || director->is_closing ? STATE_RUNNING : STATE_PAUSED;
    return facts->match_count ? STATE_PAUSED : STATE_WAITING;
}

const Error *director_trouble(const Director *director) {
    return director->trouble.kind ? &director->trouble : NULL;
}

bool director_is_done(const Director *director) {
    return director->is_at_rest && director->writes == 0;
}

void director_play(Director *director, Callback callback) {
    if (director->is_closing || director->store_failure) {
        call_back(callback, VERDICT_REFUSED, "the daemon is stopping");
        return;
    }
    director->trouble.kind = ERROR_NONE;
    director->is_playing = true;
    director->is_at_rest = false;
    scheduler_start(director->scheduler);
    director_announce(director, callback);
}

void director_halt(Director *director, Halt how, Callback callback) {
    if (!director->is_closing)
        director->is_playing = false;
    director->is_attended = false;
    scheduler_stop(director->scheduler, how == HALT_DROP);
    for (int table = 0; table < director->site_count; table++) {
        Site *site = director->sites[table];
        if (assignment_has_people(&site->assignment) &&
            (how == HALT_PAUSE || site->phase != SITE_PLAYING))
            site_drop(site);
    }
    director_announce(director, callback);
}
