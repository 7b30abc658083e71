#include "web/api/live_json.h"

#include "arbiter/notation/point.h"
#include "arbiter/tournament/stake.h"
#include "base/log.h"
#include "base/now.h"
#include "report/record.h"
#include "report/values.h"
#include "web/api/move.h"

typedef struct {
    const Event *event;
    const LiveGame *live;
    Game game;
    Turn turn;
    Micros now;
} Scene;

static json_t *name_value(const Scene *scene, int entry) {
    return value_text(scene->event->facts.entries[entry].name);
}

static json_t *point_value(Point point) {
    PointName name = point_name(point);
    return json_string(name.text);
}

static json_t *time_value(Millis left, Millis spent) {
    if (left == UNLIMITED_TIME)
        return json_null();
    return json_integer(left > spent ? left - spent : 0);
}

static bool is_under_way(const Scene *scene) {
    return scene->live->has_started && !game_is_over(&scene->game);
}

static json_t *player_value(const Scene *scene, Seat seat) {
    const LiveGame *live = scene->live;
    const Game *game = &scene->game;
    bool has_turn = scene->turn.seat == seat;
    bool is_running = has_turn && is_under_way(scene) && live->clock_started;
    Millis spent = (has_turn ? game->turn_used : 0) +
                   (is_running ? (scene->now - live->clock_started) / MICROS_PER_MILLI : 0);
    return json_pack(
        "{so ss sb sb sb so so sb}", "name", name_value(scene, live->record.entries[seat]),
        "colour", colour_names[game_colour_of(game, seat)], "engine", !live->is_person[seat],
        "ready", live->is_ready[seat] || !live->is_person[seat], "offers_draw",
        game->offers_draw[seat], "game_ms", time_value(game->clocks[seat].game_left, spent),
        "turn_ms", time_value(clock_allowance(&game->clocks[seat]), spent), "running", is_running);
}

static json_t *step_value(const Turn *turn) {
    if (!turn->in_opening)
        return json_null();
    json_t *areas = json_array();
    for (const Area *area = turn->areas; area < turn->areas + turn->stones; area++)
        json_array_append_new(
            areas, json_pack("{si si}", "inside", area->inside, "outside", area->outside));
    return json_pack("{si so sb si si sb}", "stones", turn->stones, "areas", areas, "may_choose",
                     turn->may_choose, "name_up_to", turn->name_up_to, "propose", turn->propose,
                     "keep", turn->keep);
}

static json_t *proposed_value(const Game *game) {
    json_t *list = json_array();
    for (int i = 0; i < game->proposed_count; i++)
        json_array_append_new(list, point_value(game->proposed[i]));
    return list;
}

static json_t *fouls_value(const Scene *scene) {
    json_t *list = json_array();
    const Board *board = &scene->game.board;
    if (!scene->event->config->mark_fouls || scene->game.rules.rule != RULE_RENJU)
        return list;
    for (int i = 0; i < board->size * board->size; i++) {
        Point point = point_at(i % board->size, i / board->size);
        if (board_is_free(board, point) &&
            reason_is_foul(rule_judge(RULE_RENJU, board, point, BLACK)))
            json_array_append_new(list, point_value(point));
    }
    return list;
}

static json_t *standing_value(const Scene *scene) {
    const Tournament *facts = &scene->event->facts;
    if (scene->live->record.match > facts->match_count)
        return json_null(); /* its pairing was taken back, and it is about to leave */
    const Match *match = &facts->matches[scene->live->record.match - 1];
    if (match_is_bye(match))
        return json_null();
    int stake = facts->rules.stake;
    return json_pack(
        "{s[oo] s[oo] si si si s[II]}", "players", name_value(scene, match->entries[0]),
        name_value(scene, match->entries[1]), "score", value_number(match_points(match, 0)),
        value_number(match_points(match, 1)), "best_of", match->rules.best_of, "games",
        match->rules.games, "stake", stake, "gain", (json_int_t)stake_gain(&match->score, 0, stake),
        (json_int_t)stake_gain(&match->score, 1, stake));
}

/* An action that lacks its points or its number is refused for that, but not for its kind. */
static bool may_take(const Game *game, Seat seat, ActionKind kind) {
    Ruling ruling = ruling_on(game, &(Action){.kind = kind, .seat = seat, .colour = BLACK});
    return ruling != REFUSED_GAME_OVER && ruling != REFUSED_OUT_OF_TURN &&
           ruling != REFUSED_NOT_NOW;
}

static json_t *actions_value(const Scene *scene, int entry) {
    const LiveGame *live = scene->live;
    Seat seat = live->record.entries[SEAT_OPENER] == entry ? SEAT_OPENER : SEAT_SECOND;
    json_t *list = json_array();
    if (!live->has_started && !live->is_ready[seat])
        json_array_append_new(list, json_string("ready"));
    for (ActionKind kind = 0; live->has_started && action_names[kind]; kind++)
        if (is_players_action(kind) && may_take(&scene->game, seat, kind))
            json_array_append_new(list, json_string(action_names[kind]));
    return list;
}

static json_t *table_value(const Scene *scene) {
    const LiveGame *live = scene->live;
    const Game *game = &scene->game;
    json_t *turn = is_under_way(scene) ? name_value(scene, live->record.entries[scene->turn.seat])
                                       : json_null();
    Millis to_be_ready = live->ready_by ? live->ready_by / MICROS_PER_MILLI : UNLIMITED_TIME;
    return json_pack("{so sb so sb s[oo] so si so so so}", "turn", turn, "started",
                     live->has_started, "ready_ms",
                     time_value(to_be_ready, scene->now / MICROS_PER_MILLI), "colours_chosen",
                     game_colours_are_final(game), "players", player_value(scene, SEAT_OPENER),
                     player_value(scene, SEAT_SECOND), "step", step_value(&scene->turn), "named",
                     game->named, "proposed", proposed_value(game), "fouls", fouls_value(scene),
                     "standing", standing_value(scene));
}

json_t *live_value(const Runner *runner, const LiveGame *live, int entry) {
    Scene scene = {.event = runner_event(runner), .live = live, .now = now_monotonic()};
    Error error;
    if (!game_record_replay(&live->record, &scene.game, &error))
        log_error(&error);
    scene.turn = game_turn(&scene.game);
    GameRecord record = live->record;
    record.black = scene.game.black;
    json_t *value =
        record_value(&record, scene.event->config->name, &scene.event->facts, &scene.game);
    if (!record.id)
        json_object_del(value, "id");
    json_object_update_new(value, table_value(&scene));
    if (entry != NO_ENTRY)
        json_object_set_new(value, "actions", actions_value(&scene, entry));
    return value;
}

void live_add_all(const Runner *runner, json_t *list) {
    for (int table = 0; table < runner_table_count(runner); table++) {
        const LiveGame *live = runner_game_at(runner, table);
        if (live)
            json_array_append_new(list, live_value(runner, live, NO_ENTRY));
    }
}
