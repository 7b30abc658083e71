#include "web/me.h"

#include "report/values.h"
#include "web/live_json.h"
#include "web/move.h"

static json_t *paper_value(const Director *director, int entry) {
    const Match *match = director_paper_match_of(director, entry);
    if (!match)
        return json_null();
    int opponent = match->entries[1 - match_side_of(match, entry)];
    return json_pack("{si si so}", "round", match->round, "match", match->number, "opponent",
                     value_text(director_contest(director)->facts.entries[opponent].name));
}

static json_t *me_value(const Director *director, int entry) {
    const Contest *contest = director_contest(director);
    const Entry *player = &contest->facts.entries[entry];
    const LiveGame *live = director_game_of(director, entry);
    int64_t previous = director_previous_game_of(director, entry);
    return json_pack("{so so so ss ss so so}", "name", value_text(player->name), "game",
                     live ? live_value(director, live, entry) : json_null(), "tournament",
                     value_text(contest->config->name), "state",
                     tournament_state_names[director_state(director)], "status",
                     entry_status_names[player->status], "previous",
                     previous ? json_integer(previous) : json_null(), "paper",
                     paper_value(director, entry));
}

void me_show(Exchange *exchange) {
    json_t *value = me_value(exchange->bearer.director, exchange->bearer.entry);
    exchange_send_json(exchange, STATUS_OK, value);
    json_decref(value);
}

static void on_verdict(void *exchange, Verdict verdict, const char *why) {
    static const int statuses[] = {
        [VERDICT_FORBIDDEN] = STATUS_FORBIDDEN,
        [VERDICT_STALE] = STATUS_STALE,
        [VERDICT_REFUSED] = STATUS_ILLEGAL,
        [VERDICT_FAILED] = STATUS_FAILED,
    };
    if (verdict == VERDICT_DONE)
        me_show(exchange);
    else
        exchange_refuse(exchange, statuses[verdict], "%s", why);
}

void me_act(Exchange *exchange) {
    json_t *body = exchange_read_object(exchange);
    if (!body)
        return;
    Move move;
    Error error;
    MoveReading reading = move_read(body, &move, &error);
    json_decref(body);
    Bearer player = exchange->bearer;
    Callback callback = {on_verdict, exchange};
    if (reading != MOVE_READ)
        exchange_refuse(exchange, reading == MOVE_ILLEGAL ? STATUS_ILLEGAL : STATUS_MALFORMED, "%s",
                        error.text);
    else if (move.is_ready)
        director_ready(player.director, player.entry, move.action.game, callback);
    else
        director_act(player.director, player.entry, &move.action, callback);
}
