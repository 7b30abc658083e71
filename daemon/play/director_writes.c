/* All that a director sends to the writer, and what it announces once that is durable. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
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

void director_store_matches(void *context, const Match *matches, int count) {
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

void director_store_game(void *context, GameRecord *record) {
    Director *director = context;
    Change change = {write_game, on_game_written, director, record};
    /* While the table has another game to go on with, nobody waits for this one. */
    if (agenda_peek(&director->contest->agenda, &director->contest->facts))
        writer_send_soon(hall_writer(director->hall), wrap(director, change));
    else
        director_write(director, change);
}
