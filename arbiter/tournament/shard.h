/* Dealing a schedule out among shards, which play their shares without hearing of each other. The
 * deal follows from the matches and their rules alone, so every shard works out the same one. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/tournament.h"

enum { MAX_SHARDS = 100000 };

typedef struct {
    int number; /* from 1; 0 for the whole tournament */
    int count;  /* 0 if it was never split */
    /* A test has no end to share out, so its shards play a wave: the games between these two. Both
     * are 0 otherwise. A merged test has only the last, of all its waves. */
    int first_game, last_game;
} Shard;

typedef struct {
    int first_pair; /* who has games 1 and 2; later pairs go round the shards from there */
    int rest;       /* who has the odd last game, or all of a best-of match */
} MatchDeal;

/* Its owner calls shard_deal_free(). */
typedef struct {
    int count;
    MatchDeal *matches; /* with shards counted from 0 */
} ShardDeal;

typedef struct {
    char text[48];
} ShardName;

/* Reads "I/N" or "I/N:FIRST-LAST". */
bool shard_parse(const char *text, Shard *shard, Error *error);
ShardName shard_name(Shard shard);
/* Only a test has a wave. That of a test with `games` may be left out, and is then all of them. */
bool shard_settle_wave(Shard *shard, const TournamentRules *rules, Error *error);
/* The last game of the match that is any shard's to play, so far. */
int shard_last_game(Shard shard, const Tournament *tournament, const Match *match);
/* Whether the tournament can be played in shards; the error says why not. */
bool shard_check(const Tournament *tournament, Error *error);

ShardDeal shard_deal(const Tournament *tournament, int count);
/* The number of the shard that plays this game. */
int shard_of_game(const ShardDeal *deal, const Match *match, int game);
void shard_deal_free(ShardDeal *deal);
