/* Groups of columns that more than one table has. Each takes them from a query, in this order. */
#pragma once

#include "arbiter/game/game.h"
#include "store/sql.h"

/* rule, size, opening, move_limit */
void columns_read_rules(Query *query, GameRules *rules);
/* move_time_ms, game_time_ms, increment_ms */
void columns_read_time(Query *query, TimeControl *time);
