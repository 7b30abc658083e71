/* What is durable in a simulated tournament, which alone survives a restart. It refuses what a
 * sound run would never store. */
#pragma once

#include "tournament/event.h"

enum { MOST_STORED_GAMES = 32 };

typedef struct {
    bool is_stored;
    Result result;
    int black_side;
    uint64_t opening; /* of the first attempt that got past it */
} StoredGame;

typedef struct {
    Match match;
    StoredGame games[MOST_STORED_GAMES + 1]; /* by number */
} StoredMatch;

/* A zeroed StoredGames is empty. */
typedef struct {
    int match_count, game_count;
    StoredMatch *matches;
} StoredGames;

void stored_games_add_match(StoredGames *durable, const Match *match);
void stored_games_add_game(StoredGames *durable, const GameRecord *record);
/* Every attempt at a game must have the same opening and colours. */
void stored_games_check_opening(StoredGames *durable, const GameRecord *record, uint64_t opening);
/* As tournament_load() would give it. Takes the config over. */
Event *stored_games_load(const StoredGames *durable, Config *config);
/* The facts hold what is durable and no more, and the stakes follow from the games. */
void stored_games_check_facts(const StoredGames *durable, const Tournament *facts);
/* Each match has its games from the first to the deciding one, and no others. */
void stored_games_check_complete(const StoredGames *durable);
void stored_games_free(StoredGames *durable);
