/* The game record for programs. */
#include "report/record_json.h"

#include "arbiter/notation/actions.h"
#include "arbiter/notation/point.h"
#include "arbiter/notation/scoresheet.h"
#include "report/context.h"
#include "report/record.h"
#include "report/values.h"

static json_t *player_value(const GameRecord *record, const Tournament *facts, Seat seat) {
    return value_text(facts->entries[record->entries[seat]].name);
}

static json_t *points_value(const Point *points, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        PointName name = point_name(points[i]);
        json_array_append_new(list, json_string(name.text));
    }
    return list;
}

static json_t *times_value(const Game *game) {
    json_t *list = json_array();
    for (int i = 0; i < game->move_count; i++)
        json_array_append_new(list, json_integer(game->times[i]));
    return list;
}

static json_t *assisted_value(const GameRecord *record, const Tournament *facts, const Game *game) {
    json_t *list = json_array();
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++)
        if (game->assisted[seat])
            json_array_append_new(list, player_value(record, facts, seat));
    return list;
}

/* The same test as in the `decisions` view. */
static bool is_decision(const Action *action) {
    if (action->kind == ACTION_PLACE)
        return action->count > 1 || action->author == BY_ARBITER;
    return action->kind == ACTION_CHOOSE || action->kind == ACTION_NAME ||
           action->kind == ACTION_PROPOSE || action->kind == ACTION_KEEP;
}

static json_t *decision_value(const Action *action, json_t *player) {
    json_t *value = json_object();
    json_object_set_new(value, "player", player);
    json_object_set_new(value, "action", json_string(action_names[action->kind]));
    if (action->kind == ACTION_CHOOSE)
        json_object_set_new(value, "colour", json_string(colour_names[action->colour]));
    else if (action->kind == ACTION_NAME)
        json_object_set_new(value, "number", json_integer(action->number));
    else
        json_object_set_new(value, "points", points_value(action->points, action->count));
    json_object_set_new(value, "time_ms", json_integer(action->elapsed));
    json_object_set_new(value, "assisted", json_boolean(action->author == BY_ARBITER));
    return value;
}

static json_t *decisions_value(const GameRecord *record, const Tournament *facts,
                               const Game *game) {
    json_t *list = json_array();
    for (const Action *action = game->actions; action < game->actions + game->action_count;
         action++)
        if (is_decision(action))
            json_array_append_new(
                list, decision_value(action, player_value(record, facts, action->seat)));
    return list;
}

static json_t *opening_actions_value(const Game *game) {
    Game opening;
    game_init(&opening, &game->rules);
    for (int i = 0; i < game->action_count && game_turn(&opening).in_opening; i++)
        game_act(&opening, &game->actions[i]);
    Buffer packed = {0};
    actions_pack(&opening, &packed);
    json_t *list = json_loads(buffer_text(&packed), 0, NULL);
    buffer_free(&packed);
    return list;
}

/* What it takes, beside the moves, to play the game again. */
static void add_replay_fields(json_t *value, const Game *game) {
    int book = scoresheet_book_stones(game);
    if (book)
        json_object_set_new(value, "book_stones", json_integer(book));
    if (opening_step(game->rules.opening, 0))
        json_object_set_new(value, "opening_actions", opening_actions_value(game));
    if (game->rules.move_limit)
        json_object_set_new(value, "move_limit", json_integer(game->rules.move_limit));
}

json_t *record_value(const GameRecord *record, const char *tournament, const Tournament *facts,
                     const Game *game) {
    json_t *value = json_object();
    json_object_set_new(value, "id", json_integer(record->id));
    json_object_set_new(value, "tournament", value_text(tournament));
    json_object_set_new(value, "round", json_integer(record->round));
    json_object_set_new(value, "match", json_integer(record->match));
    json_object_set_new(value, "game", json_integer(record->game));
    json_object_set_new(value, "rule", json_string(rule_names[record->rules.rule]));
    json_object_set_new(value, "size", json_integer(record->rules.size));
    json_object_set_new(value, "opener", player_value(record, facts, SEAT_OPENER));
    json_object_set_new(value, "black", player_value(record, facts, record->black));
    json_object_set_new(value, "white", player_value(record, facts, seat_opposite(record->black)));
    json_object_set_new(value, "assisted", assisted_value(record, facts, game));
    json_object_set_new(value, "moves", points_value(game->moves, game->move_count));
    json_object_set_new(value, "times_ms", times_value(game));
    json_object_set_new(value, "result", json_string(result_names[record->result]));
    json_object_set_new(value, "reason", json_string(reason_names[record->reason]));
    json_object_set_new(value, "opening", json_string(opening_names[record->rules.opening]));
    json_object_set_new(value, "decisions", decisions_value(record, facts, game));
    add_replay_fields(value, game);
    if (record->game == 1)
        context_add(value, facts, record->match);
    return value;
}

bool record_write_json(const GameRecord *record, const char *tournament, const Tournament *facts,
                       Buffer *out, Error *error) {
    Game game;
    if (!game_record_replay(record, &game, error))
        return false;
    value_write_line(record_value(record, tournament, facts, &game), out);
    return true;
}
