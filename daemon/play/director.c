#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "base/log.h"
#include "play/direction.h"
#include "play/testing.h"
#include "store/field.h"
#include "store/serving.h"

typedef struct {
    TournamentId tournament;
    int count;
    Match *matches;
} NewMatches;

typedef struct {
    const Contest *contest; /* of which only what no longer changes is read */
    TournamentState state;
    bool has_verdict, is_served, plays_on;
    Callback callback;
} Announcement;

static bool write_wrapped(Store *store, void *content, Error *error) {
    const Change *change = content;
    return !change->write || change->write(store, change->content, error);
}

static void on_wrapped_written(void *sender, void *content, const Error *failure) {
    Director *director = sender;
    Change *change = content;
    director->writes--;
    if (failure && !director->store_failure) {
        director->store_failure = failure;
        scheduler_abort(director->scheduler, failure);
    }
    change->done(change->sender, change->content, failure);
    free(change);
}

static Change wrap(Director *director, Change change) {
    director->writes++;
    return (Change){write_wrapped, on_wrapped_written, director, mem_copy(&change, sizeof change)};
}

void director_write(Director *director, Change change) {
    writer_send(hall_writer(director->hall), wrap(director, change));
}

static void answer(Callback callback, const Error *failure) {
    if (callback.call)
        call_back(callback, failure ? VERDICT_FAILED : VERDICT_DONE,
                  failure ? failure->text : NULL);
}

static void on_second_barrier(void *sender, void *content, const Error *failure) {
    (void)sender;
    answer(*(Callback *)content, failure);
    free(content);
}

static void on_first_barrier(void *sender, void *content, const Error *failure) {
    (void)failure;
    director_write(sender, (Change){NULL, on_second_barrier, sender, content});
}

/* Twice, because a durable result sets off more writes: the next pairings, and the next game. */
void director_after_writes(Director *director, Callback callback) {
    director_write(
        director, (Change){NULL, on_first_barrier, director, mem_copy(&callback, sizeof callback)});
}

static bool write_state(Store *store, void *content, Error *error) {
    const Announcement *news = content;
    const Contest *contest = news->contest;
    return (!news->has_verdict || testing_store_verdict(contest, store, error)) &&
           (!news->is_served || store_set_serving(store, contest->id, contest->config->folder,
                                                  news->plays_on, error)) &&
           store_set_state(store, contest->id, news->state, error);
}

static void on_state_written(void *sender, void *content, const Error *failure) {
    Director *director = sender;
    Announcement *news = content;
    TELL_AUDIENCE(director, tournament_changed, director);
    answer(news->callback, failure);
    free(news);
}

void director_announce(Director *director, Callback callback) {
    Announcement news = {.contest = director->contest,
                         .state = director_state(director),
                         .has_verdict = director->is_at_rest && director->contest->series.verdict,
                         .is_served = director->is_served,
                         .plays_on = director->is_playing,
                         .callback = callback};
    director_write(director,
                   (Change){write_state, on_state_written, director, mem_copy(&news, sizeof news)});
}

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

static bool write_matches(Store *store, void *content, Error *error) {
    const NewMatches *added = content;
    for (int i = 0; i < added->count; i++)
        if (!store_save_match(store, added->tournament, &added->matches[i], error))
            return false;
    return true;
}

static void on_matches_written(void *sender, void *content, const Error *failure) {
    Director *director = sender;
    free(((NewMatches *)content)->matches);
    free(content);
    if (!failure)
        TELL_AUDIENCE(director, tournament_changed, director);
}

static void store_matches(void *context, const Match *matches, int count) {
    Director *director = context;
    NewMatches added = {director->contest->id, count,
                        mem_copy(matches, (size_t)count * sizeof *matches)};
    director_write(director, (Change){write_matches, on_matches_written, director,
                                      mem_copy(&added, sizeof added)});
}

static bool write_game(Store *store, void *content, Error *error) {
    return store_add_game(store, content, error);
}

static void remember_game(Director *director, const GameRecord *record) {
    for (; director->remembered_count < director->contest->facts.entry_count;
         director->remembered_count++)
        director->previous_games =
            mem_append(director->previous_games, director->remembered_count, sizeof(int64_t));
    for (int seat = 0; seat < SEATS; seat++)
        director->previous_games[record->entries[seat]] = record->id;
}

static void on_game_written(void *sender, void *content, const Error *failure) {
    Director *director = sender;
    scheduler_game_stored(director->scheduler, content, failure);
    if (!failure) {
        remember_game(director, content);
        TELL_AUDIENCE(director, game_finished, director, content);
    }
    game_record_free(content);
    free(content);
}

static void store_game(void *context, GameRecord *record) {
    Director *director = context;
    Change change = {write_game, on_game_written, director, record};
    /* While the table has another game to go on with, nobody waits for this one. */
    if (agenda_peek(&director->contest->agenda, &director->contest->facts))
        writer_send_soon(hall_writer(director->hall), wrap(director, change));
    else
        director_write(director, change);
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
    SchedulerPorts ports = {director, assign,   drop,          store_matches, store_game,
                            notice,   on_ended, ask_for_round, cancel_round};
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
