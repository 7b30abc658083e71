#include "shard/missing_games.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/shard.h"
#include "store/games/games.h"
#include "words/words.h"

enum { MAX_SHARDS_DETAILED = 20 };

typedef struct {
    MissingGames *missing;
    const ShardDeal *deal;
    Match match;
    int last_game;   /* of a match of fixed length: the last that was given to a shard */
    int first_extra; /* the first game that the match might never have come to, or 0 */
} MatchCount;

static void add_missing(const MatchCount *count, int game, int games) {
    count->missing->of_shard[shard_of_game(count->deal, &count->match, game)] += games;
    count->missing->games += games;
}

static void subtract_game(void *context, int game, Result result, int black_side) {
    (void)result, (void)black_side;
    const MatchCount *count = context;
    if (game <= count->last_game)
        add_missing(count, game, -1);
}

static bool count_fixed_length(TournamentRef merged, MatchCount *count, Error *error) {
    if (match_is_over(&count->match))
        return true;
    for (int game = 1; game <= count->last_game; game++)
        add_missing(count, game, 1);
    return store_each_result(merged.store, merged.id, count->match.number, subtract_game, count,
                             error);
}

static void recount_game(void *context, int game, Result result, int black_side) {
    MatchCount *count = context;
    if (!count->first_extra && !match_comes_to(&count->match, game))
        count->first_extra = game;
    score_add(&count->match.score, result, black_side);
}

static bool count_best_of(TournamentRef merged, MatchCount *count, Error *error) {
    Match *match = &count->match;
    add_missing(count, 1, match_games_certain(match));
    count->missing->may_grow |= match_games_possible(match) > match_games_certain(match);
    if (match->ending != ENDING_NONE)
        return true;
    match->score = (Score){0};
    return store_each_result(merged.store, merged.id, match->number, recount_game, count, error) &&
           (!count->first_extra ||
            error_set(error, ERROR_INPUT, "merge-different-runs",
                      ARG_NUMBER("match", match->number), ARG_NUMBER("game", count->first_extra)));
}

bool missing_games_count(TournamentRef merged, const Tournament *facts, Shard split,
                         MissingGames *missing, Error *error) {
    ShardDeal deal = shard_deal(facts, split.count ? split.count : 1);
    *missing = (MissingGames){.shard_count = split.count,
                              .of_shard = mem_new((size_t)deal.count + 1, sizeof(int64_t))};
    bool done = true;
    for (int i = 0; done && i < facts->match_count; i++) {
        MatchCount count = {.missing = missing,
                            .deal = &deal,
                            .match = facts->matches[i],
                            .last_game = shard_last_game(split, facts, &facts->matches[i])};
        done = count.match.rules.games ? count_fixed_length(merged, &count, error)
                                       : count_best_of(merged, &count, error);
    }
    shard_deal_free(&deal);
    return done;
}

/* In the form that `sbatch --array` takes. */
static void add_ranges(const MissingGames *missing, Buffer *out) {
    const char *separator = "";
    for (int shard = 1; shard <= missing->shard_count; shard++) {
        if (!missing->of_shard[shard])
            continue;
        int first = shard;
        while (shard < missing->shard_count && missing->of_shard[shard + 1])
            shard++;
        buffer_format(out, "%s%d", separator, first);
        if (shard > first)
            buffer_format(out, "-%d", shard);
        separator = ",";
    }
}

static void describe_count(const MissingGames *missing, int64_t games, Sentence *out) {
    sentence_set(out, missing->may_grow ? "merge-games-at-least" : "merge-games",
                 ARG_NUMBER("count", games));
}

static void add_shards(const MissingGames *missing, const char *language, Buffer *out) {
    for (int shard = 1, told = 0; shard <= missing->shard_count && told < MAX_SHARDS_DETAILED;
         shard++) {
        if (!missing->of_shard[shard])
            continue;
        Sentence games;
        describe_count(missing, missing->of_shard[shard], &games);
        buffer_add(out, "\n  ");
        words_say(out, language, "merge-shard-lacks", ARG_NUMBER("shard", shard),
                  ARG_NUMBER("shards", missing->shard_count), ARG_SENTENCE("games", &games));
        told++;
    }
}

/* The ranges stand between two sentences, since there may be more of them than one holds. */
void missing_games_describe(const MissingGames *missing, const char *language, Buffer *out) {
    Sentence games;
    describe_count(missing, missing->games, &games);
    words_say(out, language, missing->shard_count ? "merge-missing-from-shards" : "merge-missing",
              ARG_SENTENCE("games", &games));
    if (!missing->shard_count)
        return;
    add_ranges(missing, out);
    words_say(out, language, "merge-of-shards", ARG_NUMBER("shards", missing->shard_count));
    add_shards(missing, language, out);
}

void missing_games_free(MissingGames *missing) {
    free(missing->of_shard);
    *missing = (MissingGames){0};
}
