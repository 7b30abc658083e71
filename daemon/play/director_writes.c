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
    const Event *event; /* of which only what no longer changes is read */
    TournamentState state;
    bool has_verdict, is_served, plays_on;
    Callback callback;
} Announcement;

static bool write_wrapped(Store *store, void *content, Error *error) {
    const WriteJob *change = content;
    return !change->write || change->write(store, change->content, error);
}

static void on_wrapped_written(void *sender, void *content, const Error *failure) {
    Runner *runner = sender;
    WriteJob *change = content;
    runner->writes--;
    if (failure && !runner->store_failure) {
        runner->store_failure = failure;
        scheduler_abort(runner->scheduler, failure);
    }
    change->done(change->sender, change->content, failure);
    free(change);
}

static WriteJob wrap(Runner *runner, WriteJob change) {
    runner->writes++;
    return (WriteJob){write_wrapped, on_wrapped_written, runner, mem_copy(&change, sizeof change)};
}

void runner_write(Runner *runner, WriteJob change) {
    writer_send(threads_writer(runner->hall), wrap(runner, change));
}

static void on_second_barrier(void *sender, void *content, const Error *failure) {
    (void)sender;
    call_back(*(Callback *)content, failure);
    free(content);
}

static void on_first_barrier(void *sender, void *content, const Error *failure) {
    (void)failure;
    runner_write(sender, (WriteJob){NULL, on_second_barrier, sender, content});
}

/* Twice, because a durable result sets off more writes: the next pairings, and the next game. */
void runner_after_writes(Runner *runner, Callback callback) {
    runner_write(runner,
                 (WriteJob){NULL, on_first_barrier, runner, mem_copy(&callback, sizeof callback)});
}

static bool write_state(Store *store, void *content, Error *error) {
    const Announcement *news = content;
    const Event *event = news->event;
    return (!news->has_verdict || testing_store_verdict(event, store, error)) &&
           (!news->is_served ||
            store_set_serving(store, event->id, event->config->folder, news->plays_on, error)) &&
           store_set_state(store, event->id, news->state, error);
}

static void on_state_written(void *sender, void *content, const Error *failure) {
    Runner *runner = sender;
    Announcement *news = content;
    TELL_AUDIENCE(runner, tournament_changed, runner);
    call_back(news->callback, failure);
    free(news);
}

void runner_announce(Runner *runner, Callback callback) {
    Announcement news = {.event = runner->event,
                         .state = runner_state(runner),
                         .has_verdict = runner->is_at_rest && runner->event->series.verdict,
                         .is_served = runner->is_served,
                         .plays_on = runner->is_playing,
                         .callback = callback};
    runner_write(runner,
                 (WriteJob){write_state, on_state_written, runner, mem_copy(&news, sizeof news)});
}

static bool write_matches(Store *store, void *content, Error *error) {
    const NewMatches *added = content;
    for (int i = 0; i < added->count; i++)
        if (!store_save_match(store, added->tournament, &added->matches[i], error))
            return false;
    return true;
}

static void on_matches_written(void *sender, void *content, const Error *failure) {
    Runner *runner = sender;
    free(((NewMatches *)content)->matches);
    free(content);
    if (!failure)
        TELL_AUDIENCE(runner, tournament_changed, runner);
}

void runner_store_matches(void *context, const Match *matches, int count) {
    Runner *runner = context;
    NewMatches added = {runner->event->id, count,
                        mem_copy(matches, (size_t)count * sizeof *matches)};
    runner_write(runner, (WriteJob){write_matches, on_matches_written, runner,
                                    mem_copy(&added, sizeof added)});
}

static bool write_game(Store *store, void *content, Error *error) {
    return store_add_game(store, content, error);
}

static void remember_game(Runner *runner, const GameRecord *record) {
    for (; runner->remembered_count < runner->event->facts.entry_count; runner->remembered_count++)
        runner->previous_games =
            mem_append(runner->previous_games, runner->remembered_count, sizeof(int64_t));
    for (int seat = 0; seat < SEATS; seat++)
        runner->previous_games[record->entries[seat]] = record->id;
}

static void on_game_written(void *sender, void *content, const Error *failure) {
    Runner *runner = sender;
    scheduler_game_stored(runner->scheduler, content, failure);
    if (!failure) {
        remember_game(runner, content);
        TELL_AUDIENCE(runner, game_finished, runner, content);
    }
    game_record_free(content);
    free(content);
}

void runner_store_game(void *context, GameRecord *record) {
    Runner *runner = context;
    WriteJob change = {write_game, on_game_written, runner, record};
    /* While the table has another game to go on with, nobody waits for this one. */
    if (game_queue_peek(&runner->event->agenda, &runner->event->facts))
        writer_send_soon(threads_writer(runner->hall), wrap(runner, change));
    else
        runner_write(runner, change);
}
