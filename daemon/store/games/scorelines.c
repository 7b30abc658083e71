#include "store/games/scorelines.h"

#include "arbiter/support/memory.h"
#include "store/sql.h"

#define SCORELINE                                                                                \
    "SELECT g.id, g.match, number, black_side, result, reason, coalesce(actions, '[]') <> '[]'," \
    " surplus"

static bool list_rows(Query query, Scorelines *list) {
    while (query_next(&query)) {
        list->items = mem_append(list->items, list->count, sizeof *list->items);
        Scoreline *line = &list->items[list->count++];
        line->id = query_number(&query);
        line->match = query_int(&query);
        line->game = query_int(&query);
        line->black_side = query_int(&query);
        line->result = (Result)query_word(&query, result_names);
        line->reason = (Reason)query_word(&query, reason_names);
        line->has_actions = query_int(&query);
        line->is_surplus = query_int(&query);
    }
    return query_end(&query);
}

bool store_list_match(Store *store, TournamentId id, int match, Scorelines *list, Error *error) {
    return list_rows(sql_query(store,
                               SCORELINE " FROM game g WHERE tournament_id = ? AND match = ?"
                                         " AND NOT void ORDER BY number",
                               VALUES(sql_number(id), sql_number(match)), error),
                     list);
}

bool store_list_with_surplus(Store *store, TournamentId id, int match, Scorelines *list,
                             Error *error) {
    return list_rows(sql_query(store,
                               SCORELINE
                               " FROM game g WHERE tournament_id = ?1 AND match = ?2"
                               " AND (NOT void OR surplus AND NOT EXISTS (SELECT 1 FROM game"
                               " WHERE tournament_id = ?1 AND match = ?2 AND number = g.number"
                               " AND (NOT void OR surplus AND id > g.id))) ORDER BY number",
                               VALUES(sql_number(id), sql_number(match)), error),
                     list);
}

bool store_list_latest(Store *store, TournamentId id, int match, int most, Scorelines *list,
                       Error *error) {
    return list_rows(sql_query(store,
                               SCORELINE
                               " FROM game g WHERE tournament_id = ?1 AND match = ?2 AND NOT void"
                               " AND result <> '*' AND number >= coalesce((SELECT number FROM game"
                               " WHERE tournament_id = ?1 AND match = ?2 AND NOT void"
                               " AND result <> '*' ORDER BY number DESC LIMIT 1 OFFSET ?3 - 1), 0)"
                               " ORDER BY number",
                               VALUES(sql_number(id), sql_number(match), sql_number(most)), error),
                     list);
}

bool store_find_last_game(Store *store, TournamentId id, int match, int *game, Error *error) {
    return sql_get_int(store,
                       "SELECT number FROM game INDEXED BY game_result WHERE tournament_id = ?"
                       " AND match = ? AND (NOT void OR surplus) ORDER BY number DESC LIMIT 1",
                       VALUES(sql_number(id), sql_number(match)), game, error);
}

int scoreline_winner(const Scoreline *line) {
    if (line->result == RESULT_BLACK_WINS)
        return line->black_side;
    return line->result == RESULT_WHITE_WINS ? 1 - line->black_side : NO_SIDE;
}
