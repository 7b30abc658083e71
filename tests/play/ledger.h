/* What is durable in a simulated tournament, which alone survives a restart. It refuses what a
 * sound run would never store. */
#pragma once

#include "tournament/event.h"

enum { LEDGER_MAX_GAMES = 32 };

typedef struct {
    bool is_stored;
    Result result;
    int black_side;
    uint64_t opening; /* of the first attempt that got past it */
} LedgerGame;

typedef struct {
    Match match;
    LedgerGame games[LEDGER_MAX_GAMES + 1]; /* by number */
} LedgerMatch;

/* A zeroed Ledger is empty. */
typedef struct {
    int match_count, game_count;
    LedgerMatch *matches;
} Ledger;

void ledger_add_match(Ledger *ledger, const Match *match);
void ledger_add_game(Ledger *ledger, const GameRecord *record);
/* Every attempt at a game must have the same opening and colours. */
void ledger_check_opening(Ledger *ledger, const GameRecord *record, uint64_t opening);
/* As tournament_load() would give it. Takes the config over. */
Event *ledger_load(const Ledger *ledger, Config *config);
/* The facts hold what is durable and no more, and the stakes follow from the games. */
void ledger_check_facts(const Ledger *ledger, const Tournament *facts);
/* Each match has its games from the first to the deciding one, and no others. */
void ledger_check_complete(const Ledger *ledger);
void ledger_free(Ledger *ledger);
