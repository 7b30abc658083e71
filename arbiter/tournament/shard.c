#include "arbiter/tournament/shard.h"

#include <stdio.h>
#include <stdlib.h>

#include "arbiter/rating/sprt.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"

/* Games that stay together and are not a pair. */
typedef struct {
    int match, games;
} GameBlock;

typedef struct {
    int count;
    int64_t *games; /* of each shard so far */
    int64_t fewest;
    int next; /* every shard before it has more than the fewest */
} Loads;

/* Returns what follows the digits. A number past the limit stays past it. */
static const char *read_number(const char *text, int *number) {
    for (*number = 0; *text >= '0' && *text <= '9'; text++)
        if (*number <= SPRT_OPEN_ENDED_GAMES)
            *number = 10 * *number + (*text - '0');
    return text;
}

static bool read_wave(const char *text, Shard *shard) {
    const char *dash = read_number(text, &shard->first_game);
    return *dash == '-' && !*read_number(dash + 1, &shard->last_game) &&
           shard->first_game % 2 == 1 && shard->last_game % 2 == 0 &&
           shard->first_game < shard->last_game && shard->last_game <= SPRT_OPEN_ENDED_GAMES;
}

bool shard_parse(const char *text, Shard *shard, Error *error) {
    *shard = (Shard){0};
    const char *slash = read_number(text, &shard->number);
    const char *end = *slash == '/' ? read_number(slash + 1, &shard->count) : slash;
    if ((*end && *end != ':') || shard->number < 1 || shard->number > shard->count)
        return error_set(error, ERROR_INPUT, "shard-malformed", ARG_TEXT("text", text));
    if (*end && !read_wave(end + 1, shard))
        return error_set(error, ERROR_INPUT, "wave-malformed", ARG_TEXT("text", end + 1),
                         ARG_NUMBER("most", SPRT_OPEN_ENDED_GAMES));
    return shard->count <= MAX_SHARDS ||
           error_set(error, ERROR_INPUT, "too-many-shards", ARG_TEXT("text", text),
                     ARG_NUMBER("most", MAX_SHARDS));
}

ShardName shard_name(Shard shard) {
    ShardName name;
    snprintf(name.text, sizeof name.text, shard.first_game ? "%d/%d:%d-%d" : "%d/%d", shard.number,
             shard.count, shard.first_game, shard.last_game);
    return name;
}

bool shard_settle_wave(Shard *shard, const TournamentRules *rules, Error *error) {
    if (!sprt_is_set(&rules->sprt))
        return !shard->first_game || error_set(error, ERROR_INPUT, "wave-without-sprt");
    if (shard->first_game)
        return true;
    if (sprt_is_open_ended(rules))
        return error_set(error, ERROR_INPUT, "shard-with-sprt",
                         ARG_TEXT("shard", shard_name(*shard).text));
    shard->first_game = 1;
    shard->last_game = rules->match.games;
    return true;
}

int shard_last_game(Shard shard, const Tournament *tournament, const Match *match) {
    bool has_waves = sprt_is_set(&tournament->rules.sprt);
    return has_waves && shard.last_game < match->rules.games ? shard.last_game : match->rules.games;
}

bool shard_check(const Tournament *tournament, Error *error) {
    Format format = tournament->rules.format;
    if (format_traits(format)->is_imported)
        return error_set(error, ERROR_INPUT, "shard-of-imported");
    if (format_traits(format)->depends_on_results || format_traits(format)->is_ladder)
        return error_set(error, ERROR_INPUT, "shard-needs-results",
                         ARG_TEXT("format", format_names[format]));
    if (tournament_has_people(tournament))
        return error_set(error, ERROR_INPUT, "shard-with-people");
    if (tournament->rules.rounds_by_hand)
        return error_set(error, ERROR_INPUT, "shard-with-rounds-by-hand");
    return true;
}

static int most_games(const Match *match) {
    Match unplayed = {.entries = {match->entries[0], match->entries[1]},
                      .rules = match->rules,
                      .ending = match->ending};
    return match_games_possible(&unplayed);
}

static int pairs_of(const Match *match) {
    return match->rules.games ? most_games(match) / 2 : 0;
}

static void deal_pairs(const Tournament *tournament, ShardDeal *deal, Loads *loads) {
    int64_t pairs = 0;
    for (int i = 0; i < tournament->match_count; i++) {
        deal->matches[i].first_pair = (int)(pairs % deal->count);
        pairs += pairs_of(&tournament->matches[i]);
    }
    for (int shard = 0; shard < deal->count; shard++)
        loads->games[shard] = 2 * (pairs / deal->count + (shard < pairs % deal->count));
}

static void find_fewest(Loads *loads) {
    loads->next = 0;
    for (int shard = 1; shard < loads->count; shard++)
        if (loads->games[shard] < loads->games[loads->next])
            loads->next = shard;
    loads->fewest = loads->games[loads->next];
}

static int give_to_lightest(Loads *loads, int games) {
    while (loads->next < loads->count && loads->games[loads->next] != loads->fewest)
        loads->next++;
    if (loads->next == loads->count)
        find_fewest(loads);
    loads->games[loads->next] += games;
    return loads->next;
}

static int longest_first(const void *first, const void *second) {
    const GameBlock *a = first, *b = second;
    return a->games != b->games ? b->games - a->games : a->match - b->match;
}

static void deal_rest(const Tournament *tournament, ShardDeal *deal, Loads *loads) {
    GameBlock *blocks = mem_new((size_t)tournament->match_count + 1, sizeof *blocks);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        blocks[i] = (GameBlock){i, most_games(match) - 2 * pairs_of(match)};
    }
    qsort(blocks, (size_t)tournament->match_count, sizeof *blocks, longest_first);
    for (int i = 0; i < tournament->match_count; i++)
        deal->matches[blocks[i].match].rest = give_to_lightest(loads, blocks[i].games);
    free(blocks);
}

ShardDeal shard_deal(const Tournament *tournament, int count) {
    ShardDeal deal = {count, mem_new((size_t)tournament->match_count + 1, sizeof(MatchDeal))};
    Loads loads = {.count = count, .games = mem_new((size_t)count, sizeof(int64_t))};
    deal_pairs(tournament, &deal, &loads);
    find_fewest(&loads);
    deal_rest(tournament, &deal, &loads);
    free(loads.games);
    return deal;
}

int shard_of_game(const ShardDeal *deal, const Match *match, int game) {
    const MatchDeal *dealt = &deal->matches[match->number - 1];
    int pair = (game - 1) / 2;
    return 1 +
           (pair < match->rules.games / 2 ? (dealt->first_pair + pair) % deal->count : dealt->rest);
}

void shard_deal_free(ShardDeal *deal) {
    free(deal->matches);
    *deal = (ShardDeal){0};
}
