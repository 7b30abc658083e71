#include "stored_games.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/standings.h"
#include "config/field.h"
#include "counts.h"
#include "unit.h"

/* The rule as the manual gives it, so as not to check match.c against itself. */
static bool is_decided(const Match *match, const Score *score) {
    const MatchRules *rules = &match->rules;
    const int *wins = score->wins;
    if (match->entries[1] == NO_ENTRY)
        return true;
    int cap = rules->draws == DRAWS_HALF ? rules->best_of : 2 * rules->best_of;
    int extra = score_games(score) - (rules->games ? rules->games : cap);
    if (extra >= 0)
        return extra >= rules->extra_games || (extra % 2 == 0 && wins[0] != wins[1]);
    if (rules->games)
        return false;
    int most_wins = wins[0] > wins[1] ? wins[0] : wins[1];
    if (rules->draws == DRAWS_HALF)
        return 2 * most_wins + score->draws > rules->best_of;
    return 2 * most_wins > rules->best_of ||
           (!rules->is_decisive && wins[0] + wins[1] >= rules->best_of);
}

void stored_games_add_match(StoredGames *durable, const Match *match) {
    assert_int_equal(match->number, durable->match_count + 1);
    durable->matches = mem_append(durable->matches, durable->match_count, sizeof(StoredMatch));
    durable->matches[durable->match_count++].match = *match;
}

static StoredGame *game_of(const StoredGames *durable, const GameRecord *record) {
    assert_in_range(record->match, 1, durable->match_count);
    assert_in_range(record->game, 1, MOST_STORED_GAMES);
    return &durable->matches[record->match - 1].games[record->game];
}

void stored_games_add_game(StoredGames *durable, const GameRecord *record) {
    StoredGame *game = game_of(durable, record);
    Match *match = &durable->matches[record->match - 1].match;
    assert_false(game->is_stored);
    assert_false(is_decided(match, &match->score));
    assert_int_equal(record->entries[SEAT_OPENER], match->entries[1 - record->game % 2]);
    assert_int_equal(record->entries[SEAT_SECOND], match->entries[record->game % 2]);
    game->is_stored = true;
    game->result = record->result;
    game->black_side = record->entries[record->black] == match->entries[1];
    score_add(&match->score, game->result, game->black_side);
    durable->game_count++;
    counts[SEEN_GAME]++;
}

void stored_games_check_opening(StoredGames *durable, const GameRecord *record, uint64_t opening) {
    if (!opening || record->match > durable->match_count)
        return;
    StoredGame *game = game_of(durable, record);
    counts[SEEN_REPEATED_OPENING] += game->opening != 0;
    assert_true(!game->opening || game->opening == opening);
    game->opening = opening;
}

Event *stored_games_load(const StoredGames *durable, Config *config) {
    Tournament facts = field_of(config);
    for (int i = 0; i < durable->match_count; i++) {
        const Match *match = &durable->matches[i].match;
        *tournament_add_match(&facts, match->round, match->entries[0], match->entries[1]) = *match;
    }
    Event *event = event_of(config, facts, (Shard){0});
    event->with_book = config->book.count ? config_share(config) : NULL;
    for (int i = 0; i < durable->match_count; i++)
        for (int game = 1; game <= MOST_STORED_GAMES; game++)
            if (durable->matches[i].games[game].is_stored)
                game_queue_mark_played(event->queue, i + 1, game);
    return event;
}

static int net_wins(const StoredGames *durable, int entry) {
    int net = 0;
    for (int i = 0; i < durable->match_count; i++) {
        const Match *match = &durable->matches[i].match;
        int lead = match->score.wins[0] - match->score.wins[1];
        net += lead * ((match->entries[0] == entry) - (match->entries[1] == entry));
    }
    return net;
}

void stored_games_check_facts(const StoredGames *durable, const Tournament *facts) {
    for (int i = 0; i < durable->match_count; i++)
        assert_memory_equal(&facts->matches[i].score, &durable->matches[i].match.score,
                            sizeof(Score));
    Standing *rows = standings_compute(facts);
    int64_t sum = 0;
    for (const Standing *row = rows; row < rows + facts->entry_count; row++) {
        assert_true(row->stake == (int64_t)facts->rules.stake * net_wins(durable, row->entry));
        sum += row->stake;
    }
    assert_true(sum == 0);
    free(rows);
}

void stored_games_check_complete(const StoredGames *durable) {
    assert_true(durable->match_count > 0);
    for (int i = 0; i < durable->match_count; i++) {
        const StoredMatch *stored = &durable->matches[i];
        Score score = {0};
        for (const StoredGame *game = stored->games + 1; game <= stored->games + MOST_STORED_GAMES;
             game++) {
            assert_true(game->is_stored == !is_decided(&stored->match, &score));
            if (game->is_stored)
                score_add(&score, game->result, game->black_side);
        }
    }
}

void stored_games_free(StoredGames *durable) {
    free(durable->matches);
}
