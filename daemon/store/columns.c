#include "store/columns.h"

void columns_read_rules(Query *query, GameRules *rules) {
    rules->rule = (Rule)query_word(query, rule_names);
    rules->size = query_int(query);
    rules->opening = (Opening)query_word(query, opening_names);
    rules->move_limit = query_int(query);
    if (rules->size < BOARD_MIN_SIZE || rules->size > BOARD_MAX_SIZE) {
        query->failed = true;
        error_set(query->error, ERROR_INPUT, "database-bad-board-size",
                  ARG_TEXT("path", query->store->path), ARG_NUMBER("size", rules->size),
                  ARG_NUMBER("least", BOARD_MIN_SIZE), ARG_NUMBER("most", BOARD_MAX_SIZE));
    }
}

void columns_read_time(Query *query, TimeControl *time) {
    time->move_time = query_number(query);
    time->game_time = query_number(query);
    time->increment = query_number(query);
}
