/* The organiser's changes. Each is made in the database, from which the facts and the agenda are
 * then read again, so a correction needs no logic of its own for what is played next. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "play/direction.h"
#include "store/field.h"

typedef struct {
    Amendment amendment;
    Callback callback;
    TournamentId id;
    Error refusal;
    Tournament facts;
    GameQueue agenda;
} Revisal;

/* An unfinished game belongs to the players who began it. */
static bool void_orphaned_games(Store *store, TournamentId id, const Tournament *before,
                                const Tournament *after, Error *error) {
    for (int i = 0; i < before->match_count && i < after->match_count; i++) {
        const int *was = before->matches[i].entries, *is = after->matches[i].entries;
        if ((was[0] != is[0] || was[1] != is[1]) && !store_void_open_games(store, id, i + 1, error))
            return false;
    }
    return true;
}

static bool apply(Store *store, void *content, Error *error) {
    const Revisal *revisal = content;
    StoredTournament stored;
    if (!store_load_tournament(store, revisal->id, &stored, error))
        return false;
    Tournament before = tournament_copy(&stored.facts);
    bool done = revisal->amendment.apply(store, &stored, revisal->amendment.content, error) &&
                void_orphaned_games(store, revisal->id, &before, &stored.facts, error) &&
                store_save_field(store, revisal->id, &stored.facts, error);
    tournament_free(&before);
    stored_tournament_free(&stored);
    return done;
}

typedef struct {
    GameQueue *agenda;
    int match;
} Marker;

static void mark_game(void *context, int game, Result result, int black_side) {
    (void)result, (void)black_side;
    const Marker *marker = context;
    game_queue_mark_played(marker->agenda, marker->match, game);
}

static bool read_back(Store *store, Revisal *revisal, Error *error) {
    bool done = store_load_field(store, revisal->id, &revisal->facts, error);
    for (int i = 0; done && i < revisal->facts.match_count; i++) {
        const Match *match = &revisal->facts.matches[i];
        if (!match_is_over(match) && score_games(&match->score) > 0)
            done = store_each_result(store, revisal->id, match->number, mark_game,
                                     &(Marker){&revisal->agenda, match->number}, error);
    }
    return done;
}

static bool write_amendment(Store *store, void *content, Error *error) {
    Revisal *revisal = content;
    return store_attempt(store, apply, revisal, &revisal->refusal, error) &&
           (revisal->refusal.kind || read_back(store, revisal, error));
}

static Numbers unready_tables(const Runner *runner) {
    Numbers tables = {0};
    for (int table = 0; table < runner_table_count(runner); table++) {
        const LiveGame *game = runner_game_at(runner, table);
        if (game && !game->has_started &&
            (game->is_person[SEAT_OPENER] || game->is_person[SEAT_SECOND]))
            numbers_add(&tables, table);
    }
    return tables;
}

static void on_amended(void *sender, void *content, const Error *failure) {
    Runner *runner = sender;
    Revisal *revisal = content;
    bool is_made = !failure && !revisal->refusal.kind;
    if (is_made)
        contest_replace_facts(runner->event, &revisal->facts, &revisal->agenda);
    Numbers unready = unready_tables(runner);
    scheduler_release(runner->scheduler, is_made, &unready);
    numbers_free(&unready);
    if (is_made)
        runner_announce(runner, revisal->callback);
    else
        call_back(revisal->callback, failure ? failure : &revisal->refusal);
    tournament_free(&revisal->facts);
    game_queue_free(&revisal->agenda);
    free(revisal);
}

static const char *obstacle_to_amending(const Runner *runner) {
    if (runner->is_closing)
        return "the daemon is stopping";
    if (runner->pairer)
        return "the pairing program is at work; try again in a moment";
    if (runner->event->shard.number)
        return "the other shards would not know; merge first, and change the merged tournament";
    if (sprt_is_set(&runner->event->facts.rules.sprt))
        return "a test's verdict would not hold if its games were changed";
    return NULL;
}

void runner_amend(Runner *runner, Amendment amendment, Callback callback) {
    const char *obstacle = obstacle_to_amending(runner);
    if (obstacle) {
        refuse(callback, ERROR_REFUSED, obstacle);
        return;
    }
    Revisal *revisal = mem_new(1, sizeof *revisal);
    *revisal = (Revisal){amendment, callback, .id = runner->event->id};
    scheduler_hold(runner->scheduler);
    runner_write(runner, (WriteJob){write_amendment, on_amended, runner, revisal});
}
