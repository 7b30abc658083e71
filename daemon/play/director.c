#include "play/director.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "base/log.h"
#include "play/pairer.h"
#include "play/scheduler.h"
#include "play/station.h"
#include "play/testing.h"
#include "store/field.h"

struct Director {
    Hall *hall;
    Contest *contest;
    DirectorListener listener;
    Scheduler *scheduler;
    Station **stations; /* each opened when first needed */
    Pairer *pairer;     /* while the pairing program runs */
    const Error *failure;
};

typedef struct {
    TournamentId tournament;
    int count;
    Match *matches;
} NewMatches;

typedef struct {
    const Contest *contest; /* which no longer changes once it is finished */
    TournamentState state;
} NewState;

static void on_report(void *recipient, void *content) {
    scheduler_take_report(((Director *)recipient)->scheduler, content);
}

static void assign(void *context, int table, const Assignment *assignment) {
    Director *director = context;
    if (!director->stations[table])
        director->stations[table] = station_open(director->hall, table, director->contest->config,
                                                 (Letter){on_report, director, NULL});
    station_play(director->stations[table], assignment);
}

static void drop(void *context, int table) {
    Director *director = context;
    if (director->stations[table])
        station_drop(director->stations[table]);
}

static bool write_matches(Store *store, void *content, Error *error) {
    const NewMatches *added = content;
    for (int i = 0; i < added->count; i++)
        if (!store_save_match(store, added->tournament, &added->matches[i], error))
            return false;
    return true;
}

static void on_written(void *sender, void *content, const Error *failure) {
    free(content);
    if (failure)
        scheduler_abort(((Director *)sender)->scheduler, failure);
}

static void on_matches_written(void *sender, void *content, const Error *failure) {
    free(((NewMatches *)content)->matches);
    on_written(sender, content, failure);
}

static void store_matches(void *context, const Match *matches, int count) {
    Director *director = context;
    NewMatches added = {director->contest->id, count,
                        mem_copy(matches, (size_t)count * sizeof *matches)};
    writer_send(hall_writer(director->hall), (Change){write_matches, on_matches_written, director,
                                                      mem_copy(&added, sizeof added)});
}

static bool write_game(Store *store, void *content, Error *error) {
    return store_add_game(store, content, error);
}

static void on_game_written(void *sender, void *content, const Error *failure) {
    Director *director = sender;
    scheduler_game_stored(director->scheduler, content, failure);
    if (!failure)
        director->listener.game_finished(director->listener.context, content);
    game_record_free(content);
    free(content);
}

static void store_game(void *context, GameRecord *record) {
    Director *director = context;
    writer_send(hall_writer(director->hall),
                (Change){write_game, on_game_written, director, record});
}

static void notice(void *context, const char *text) {
    (void)context;
    log_line("%s", text);
}

static bool write_state(Store *store, void *content, Error *error) {
    const NewState *change = content;
    return (change->state != STATE_FINISHED ||
            testing_store_verdict(change->contest, store, error)) &&
           store_set_state(store, change->contest->id, change->state, error);
}

static void store_state(Director *director, TournamentState state,
                        void (*done)(void *, void *, const Error *)) {
    NewState change = {director->contest, state};
    writer_send(hall_writer(director->hall),
                (Change){write_state, done, director, mem_copy(&change, sizeof change)});
}

static void on_last_written(void *sender, void *content, const Error *failure) {
    Director *director = sender;
    free(content);
    director->listener.ended(director->listener.context,
                             director->failure ? director->failure : failure);
}

static void on_ended(void *context, const Error *failure) {
    Director *director = context;
    director->failure = failure;
    for (int table = 0; table < director->contest->config->concurrency; table++)
        if (director->stations[table])
            station_close(director->stations[table]);
    bool is_finished = format_is_finished(&director->contest->facts);
    store_state(director, is_finished ? STATE_FINISHED : STATE_PAUSED, on_last_written);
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

Director *director_start(Hall *hall, Contest *contest, DirectorListener listener) {
    Director *director = mem_new(1, sizeof *director);
    SchedulerPorts ports = {director, assign,   drop,          store_matches, store_game,
                            notice,   on_ended, ask_for_round, cancel_round};
    *director = (Director){
        .hall = hall,
        .contest = contest,
        .listener = listener,
        .scheduler = scheduler_new(contest, loop_timeline(hall_main_loop(hall)), ports),
        .stations = mem_new((size_t)contest->config->concurrency, sizeof(Station *)),
    };
    store_state(director, STATE_RUNNING, on_written);
    scheduler_start(director->scheduler);
    return director;
}

void director_stop(Director *director, bool drop_games) {
    scheduler_stop(director->scheduler, drop_games);
}

void director_expect_shutdown(Director *director) {
    scheduler_expect_shutdown(director->scheduler);
}

void director_free(Director *director) {
    scheduler_free(director->scheduler);
    free(director->stations);
    free(director);
}
