#include "play/sharding.h"

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/tournament/format.h"
#include "store/shards.h"

bool sharding_choose(Contest *contest, const char *text, Error *error) {
    const Config *config = contest->config;
    if (!shard_parse(text, &contest->shard, error))
        return error_prefix(error, "--shard: ");
    if (!shard_check(&contest->facts, error))
        return error_prefix(error, "%s cannot be played in shards: ", config->path);
    if (config->awaits_qualifiers)
        return error_input(error,
                           "%s cannot be played in shards: entries_from needs a tournament that a "
                           "shard's database lacks; list the engines themselves",
                           config->path);
    return config->has_seed ||
           error_input(error, "%s: --shard needs a `seed`, so that all shards draw the same lots",
                       config->path);
}

bool sharding_check_stored(const Contest *contest, Store *store, Error *error) {
    const char *name = contest->config->name;
    Shard stored, wanted = contest->shard;
    if (!store_load_shard(store, contest->id, &stored, error))
        return false;
    if (stored.number == wanted.number && (!stored.number || stored.count == wanted.count))
        return true;
    if (!stored.number)
        return error_input(error,
                           "The database holds \"%s\" as a whole. Go on without --shard, or give "
                           "shard %d/%d a database of its own with --db.",
                           name, wanted.number, wanted.count);
    return error_input(error,
                       "The database holds shard %d/%d of \"%s\". Go on with --shard %d/%d, name "
                       "another database with --db, or join the shards with `gomokud merge`.",
                       stored.number, stored.count, name, stored.number, stored.count);
}

static void keep_own_games(Contest *contest, const ShardDeal *deal, Match *match) {
    int own = contest->shard.number;
    if (!match->rules.games && shard_of_game(deal, match, 1) != own)
        match->games_elsewhere = match_games_possible(match);
    for (int game = 1; game <= match->rules.games; game++) {
        if (shard_of_game(deal, match, game) == own)
            continue;
        match->games_elsewhere++;
        agenda_mark_played(&contest->agenda, match->number, game);
    }
}

bool sharding_take_share(Contest *contest, Error *error) {
    Tournament *facts = &contest->facts;
    if (!contest->shard.number)
        return true;
    if (!facts->match_count && !format_pair(facts, error))
        return false;
    ShardDeal deal = shard_deal(facts, contest->shard.count);
    for (int i = 0; i < facts->match_count; i++)
        keep_own_games(contest, &deal, &facts->matches[i]);
    shard_deal_free(&deal);
    return true;
}

void sharding_guard_schedule(Contest *contest) {
    static const char *const keys[] = {"seed",      "games",        "best_of",     "last_best_of",
                                       "draws",     "entry",        "first_round", "last_round",
                                       "withdrawn", "disqualified", NULL};
    for (int i = 0; contest->shard.number && i < contest->revision.count; i++) {
        const Difference *change = &contest->revision.differences[i];
        if (names_find(keys, change->key) >= 0)
            revision_add_obstacle(
                &contest->revision,
                mem_format("%s%s%s cannot change in a shard, whose share rests on it; merge "
                           "first, and change the merged tournament",
                           change->player, *change->player ? ": " : "", change->key));
    }
}
