#include "ledger.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/standings.h"
#include "census.h"
#include "config/field.h"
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

void ledger_add_match(Ledger *ledger, const Match *match) {
    assert_int_equal(match->number, ledger->match_count + 1);
    ledger->matches = mem_append(ledger->matches, ledger->match_count, sizeof(LedgerMatch));
    ledger->matches[ledger->match_count++].match = *match;
}

static LedgerGame *game_of(const Ledger *ledger, const GameRecord *record) {
    assert_in_range(record->match, 1, ledger->match_count);
    assert_in_range(record->game, 1, LEDGER_MAX_GAMES);
    return &ledger->matches[record->match - 1].games[record->game];
}

void ledger_add_game(Ledger *ledger, const GameRecord *record) {
    LedgerGame *game = game_of(ledger, record);
    Match *match = &ledger->matches[record->match - 1].match;
    assert_false(game->is_stored);
    assert_false(is_decided(match, &match->score));
    assert_int_equal(record->entries[SEAT_OPENER], match->entries[1 - record->game % 2]);
    assert_int_equal(record->entries[SEAT_SECOND], match->entries[record->game % 2]);
    game->is_stored = true;
    game->result = record->result;
    game->black_side = record->entries[record->black] == match->entries[1];
    score_add(&match->score, game->result, game->black_side);
    ledger->game_count++;
    census[SEEN_GAME]++;
}

void ledger_check_opening(Ledger *ledger, const GameRecord *record, uint64_t opening) {
    if (!opening || record->match > ledger->match_count)
        return;
    LedgerGame *game = game_of(ledger, record);
    census[SEEN_REPEATED_OPENING] += game->opening != 0;
    assert_true(!game->opening || game->opening == opening);
    game->opening = opening;
}

Event *ledger_load(const Ledger *ledger, Config *config) {
    Tournament facts = field_of(config);
    for (int i = 0; i < ledger->match_count; i++) {
        const Match *match = &ledger->matches[i].match;
        *tournament_add_match(&facts, match->round, match->entries[0], match->entries[1]) = *match;
    }
    Event *event = event_of(config, facts, (Shard){0});
    event->with_book = config->book.count ? config_share(config) : NULL;
    for (int i = 0; i < ledger->match_count; i++)
        for (int game = 1; game <= LEDGER_MAX_GAMES; game++)
            if (ledger->matches[i].games[game].is_stored)
                game_queue_mark_played(event->queue, i + 1, game);
    return event;
}

static int net_wins(const Ledger *ledger, int entry) {
    int net = 0;
    for (int i = 0; i < ledger->match_count; i++) {
        const Match *match = &ledger->matches[i].match;
        int lead = match->score.wins[0] - match->score.wins[1];
        net += lead * ((match->entries[0] == entry) - (match->entries[1] == entry));
    }
    return net;
}

void ledger_check_facts(const Ledger *ledger, const Tournament *facts) {
    for (int i = 0; i < ledger->match_count; i++)
        assert_memory_equal(&facts->matches[i].score, &ledger->matches[i].match.score,
                            sizeof(Score));
    Standing *rows = standings_compute(facts);
    int64_t sum = 0;
    for (const Standing *row = rows; row < rows + facts->entry_count; row++) {
        assert_true(row->stake == (int64_t)facts->rules.stake * net_wins(ledger, row->entry));
        sum += row->stake;
    }
    assert_true(sum == 0);
    free(rows);
}

void ledger_check_complete(const Ledger *ledger) {
    assert_true(ledger->match_count > 0);
    for (int i = 0; i < ledger->match_count; i++) {
        const LedgerMatch *stored = &ledger->matches[i];
        Score score = {0};
        for (const LedgerGame *game = stored->games + 1; game <= stored->games + LEDGER_MAX_GAMES;
             game++) {
            assert_true(game->is_stored == !is_decided(&stored->match, &score));
            if (game->is_stored)
                score_add(&score, game->result, game->black_side);
        }
    }
}

void ledger_free(Ledger *ledger) {
    free(ledger->matches);
}
