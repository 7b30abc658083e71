#include "shard/missing_games.h"

#include <inttypes.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/shard.h"
#include "store/games.h"

enum { MAX_SHARDS_DETAILED = 20 };

typedef struct {
    MissingGames *shortfall;
    const ShardDeal *deal;
    Match match;
    int first_extra; /* the first game that the match might never have come to, or 0 */
} Census;

static void add_missing(const Census *census, int game, int games) {
    census->shortfall->of_shard[shard_of_game(census->deal, &census->match, game)] += games;
    census->shortfall->games += games;
}

static void strike_off_game(void *context, int game, Result result, int black_side) {
    (void)result, (void)black_side;
    add_missing(context, game, -1);
}

static bool count_fixed_length(Holding merged, Census *census, Error *error) {
    if (match_is_over(&census->match))
        return true;
    for (int game = 1; game <= census->match.rules.games; game++)
        add_missing(census, game, 1);
    return store_each_result(merged.store, merged.id, census->match.number, strike_off_game, census,
                             error);
}

static void recount_game(void *context, int game, Result result, int black_side) {
    Census *census = context;
    if (!census->first_extra && !match_comes_to(&census->match, game))
        census->first_extra = game;
    score_add(&census->match.score, result, black_side);
}

static bool count_best_of(Holding merged, Census *census, Error *error) {
    Match *match = &census->match;
    add_missing(census, 1, match_games_certain(match));
    census->shortfall->may_grow |= match_games_possible(match) > match_games_certain(match);
    if (match->ending != ENDING_NONE)
        return true;
    match->score = (Score){0};
    return store_each_result(merged.store, merged.id, match->number, recount_game, census, error) &&
           (!census->first_extra ||
            error_input(error,
                        "match %d would have a game %d, which its earlier games do not call for: "
                        "they come from different runs",
                        match->number, census->first_extra));
}

bool missing_games_count(Holding merged, const Tournament *facts, int shard_count,
                         MissingGames *shortfall, Error *error) {
    ShardDeal deal = shard_deal(facts, shard_count ? shard_count : 1);
    *shortfall = (MissingGames){.shard_count = shard_count,
                                .of_shard = mem_new((size_t)deal.count + 1, sizeof(int64_t))};
    bool done = true;
    for (int i = 0; done && i < facts->match_count; i++) {
        Census census = {.shortfall = shortfall, .deal = &deal, .match = facts->matches[i]};
        done = census.match.rules.games ? count_fixed_length(merged, &census, error)
                                        : count_best_of(merged, &census, error);
    }
    shard_deal_free(&deal);
    return done;
}

/* In the form that `sbatch --array` takes. */
static void add_ranges(const MissingGames *shortfall, Buffer *out) {
    const char *separator = "";
    for (int shard = 1; shard <= shortfall->shard_count; shard++) {
        if (!shortfall->of_shard[shard])
            continue;
        int first = shard;
        while (shard < shortfall->shard_count && shortfall->of_shard[shard + 1])
            shard++;
        buffer_format(out, "%s%d", separator, first);
        if (shard > first)
            buffer_format(out, "-%d", shard);
        separator = ",";
    }
}

static void add_games(const MissingGames *shortfall, int64_t games, Buffer *out) {
    buffer_format(out, "%s%" PRId64 " game%s", shortfall->may_grow ? "at least " : "", games,
                  games == 1 ? "" : "s");
}

void missing_games_describe(const MissingGames *shortfall, Buffer *out) {
    buffer_add(out, "Missing: ");
    add_games(shortfall, shortfall->games, out);
    if (!shortfall->shard_count)
        return;
    buffer_add(out, ", from shards ");
    add_ranges(shortfall, out);
    buffer_format(out, " of %d", shortfall->shard_count);
    for (int shard = 1, told = 0; shard <= shortfall->shard_count && told < MAX_SHARDS_DETAILED;
         shard++) {
        if (!shortfall->of_shard[shard])
            continue;
        buffer_format(out, "\n  shard %d/%d lacks ", shard, shortfall->shard_count);
        add_games(shortfall, shortfall->of_shard[shard], out);
        told++;
    }
}

void missing_games_free(MissingGames *shortfall) {
    free(shortfall->of_shard);
    *shortfall = (MissingGames){0};
}
