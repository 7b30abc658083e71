#include "play/sharding.h"

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/tournament/format.h"
#include "store/shards.h"

bool sharding_choose(Event *event, const char *text, Error *error) {
    const Config *config = event->config;
    if (!shard_parse(text, &event->shard, error))
        return error_prefix(error, "--shard: ");
    if (!shard_check(&event->facts, error))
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

bool sharding_check_stored(const Event *event, Store *store, Error *error) {
    const char *name = event->config->name;
    Shard stored, wanted = event->shard;
    if (!store_load_shard(store, event->id, &stored, error))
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

static void keep_own_games(Event *event, const ShardDeal *deal, Match *match) {
    int own = event->shard.number;
    if (!match->rules.games && shard_of_game(deal, match, 1) != own)
        match->games_elsewhere = match_games_possible(match);
    for (int game = 1; game <= match->rules.games; game++) {
        if (shard_of_game(deal, match, game) == own)
            continue;
        match->games_elsewhere++;
        game_queue_mark_played(&event->agenda, match->number, game);
    }
}

bool sharding_take_share(Event *event, Error *error) {
    Tournament *facts = &event->facts;
    if (!event->shard.number)
        return true;
    if (!facts->match_count && !format_pair(facts, error))
        return false;
    ShardDeal deal = shard_deal(facts, event->shard.count);
    for (int i = 0; i < facts->match_count; i++)
        keep_own_games(event, &deal, &facts->matches[i]);
    shard_deal_free(&deal);
    return true;
}

void sharding_guard_schedule(Event *event) {
    static const char *const keys[] = {"seed",      "games",        "best_of",     "last_best_of",
                                       "draws",     "entry",        "first_round", "last_round",
                                       "withdrawn", "disqualified", NULL};
    for (int i = 0; event->shard.number && i < event->revision.count; i++) {
        const Difference *change = &event->revision.differences[i];
        if (names_find(keys, change->key) >= 0)
            revision_add_obstacle(
                &event->revision,
                mem_format("%s%s%s cannot change in a shard, whose share rests on it; merge "
                           "first, and change the merged tournament",
                           change->player, *change->player ? ": " : "", change->key));
    }
}
