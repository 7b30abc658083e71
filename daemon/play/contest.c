#include "play/contest.h"

#include <sodium.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"

Contest *contest_new(Config *config) {
    Contest *contest = mem_new(1, sizeof *contest);
    contest->config = config;
    contest->facts.rules = config->rules;
    contest->contestants = mem_new((size_t)config->player_count, sizeof *contest->contestants);
    for (int i = 0; i < config->player_count; i++) {
        tournament_add_entry(&contest->facts, config->players[i].name);
        contest->contestants[i].config = &config->players[i];
    }
    return contest;
}

void contest_free(Contest *contest) {
    for (int i = 0; i < contest->facts.entry_count; i++)
        engine_free(contest->contestants[i].engine);
    free(contest->contestants);
    agenda_free(&contest->agenda);
    tournament_free(&contest->facts);
    config_free(contest->config);
    free(contest);
}

bool contest_register(Contest *contest, Store *store, Error *error) {
    if (contest->id)
        return true;
    /* Small enough to retype, and to survive a reader that keeps numbers as doubles. */
    if (!contest->config->has_seed)
        contest->facts.rules.seed = randombytes_random();
    Settings settings = settings_of(contest->config);
    bool stored = store_create_tournament(store, contest->config, contest->facts.rules.seed,
                                          &settings, &contest->id, error);
    settings_free(&settings);
    return stored;
}

Assignment contest_assignment(const Contest *contest, int match, int game) {
    const Config *config = contest->config;
    const Match *pairing = &contest->facts.matches[match - 1];
    int pair = (game + 1) / 2;
    Assignment assignment = {
        .record = {.tournament = contest->id,
                   .round = pairing->round,
                   .match = match,
                   .game = game,
                   .rules = config->game},
        .book_line = config->book.count ? book_line_for(&config->book, game) : NULL,
        .lot = random_for(contest->facts.rules.seed, match, pair, "opening"),
    };
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++) {
        int entry = pairing->entries[match_side_at(game, seat)];
        assignment.record.entries[seat] = entry;
        assignment.record.rules.time[seat] = contest->contestants[entry].config->time;
        assignment.contestants[seat] = &contest->contestants[entry];
    }
    return assignment;
}
