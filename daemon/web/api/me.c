#include "web/api/me.h"

#include "report/values.h"
#include "web/api/live_json.h"
#include "web/api/move.h"
#include "words/words.h"

static json_t *paper_value(const Runner *runner, int entry) {
    const Match *match = runner_paper_match_of(runner, entry);
    if (!match)
        return json_null();
    int opponent = match->entries[1 - match_side_of(match, entry)];
    return json_pack("{si si so}", "round", match->round, "match", match->number, "opponent",
                     value_text(runner_event(runner)->facts.entries[opponent].name));
}

static json_t *me_value(const Runner *runner, int entry) {
    const Event *event = runner_event(runner);
    const Entry *player = &event->facts.entries[entry];
    const LiveGame *live = runner_game_of(runner, entry);
    int64_t previous = runner_previous_game_of(runner, entry);
    return json_pack(
        "{so so so ss ss so so}", "name", value_text(player->name), "game",
        live ? live_value(runner, live, entry) : json_null(), "tournament",
        value_text(event->config->name), "state", tournament_state_names[runner_state(runner)],
        "status", entry_status_names[player->status], "previous",
        previous ? json_integer(previous) : json_null(), "paper", paper_value(runner, entry));
}

void me_show(HttpRequest *exchange) {
    json_t *value = me_value(exchange->identity.runner, exchange->identity.entry);
    http_request_send_json(exchange, STATUS_OK, value);
    json_decref(value);
}

static void on_verdict(void *exchange, const Error *failure) {
    if (failure)
        http_request_refuse(exchange, (int)failure->kind, "%s",
                            words_english(&failure->sentence).text);
    else
        me_show(exchange);
}

void me_act(HttpRequest *exchange) {
    json_t *body = http_request_read_object(exchange);
    if (!body)
        return;
    Move move;
    Error error;
    MoveReading reading = move_read(body, &move, &error);
    json_decref(body);
    Identity player = exchange->identity;
    Callback callback = {on_verdict, exchange};
    if (reading != MOVE_READ)
        http_request_refuse(exchange, reading == MOVE_ILLEGAL ? STATUS_ILLEGAL : STATUS_MALFORMED,
                            "%s", words_english(&error.sentence).text);
    else if (move.is_ready)
        runner_ready(player.runner, player.entry, move.action.game, callback);
    else
        runner_act(player.runner, player.entry, &move.action, callback);
}
