#include "web/api/move.h"

#include <string.h>

#include "arbiter/notation/point.h"
#include "arbiter/support/buffer.h"
#include "arbiter/support/names.h"

bool is_players_action(ActionKind kind) {
    return kind != ACTION_FORFEIT && kind != ACTION_BOTH_FORFEIT && kind != ACTION_ADD_TIME;
}

static bool has_points(ActionKind kind) {
    return kind == ACTION_PLACE || kind == ACTION_PROPOSE || kind == ACTION_KEEP;
}

static bool needs_ply(ActionKind kind) {
    return has_points(kind) || kind == ACTION_CHOOSE || kind == ACTION_NAME || kind == ACTION_PASS;
}

static const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static bool refuse_kind(Error *error) {
    Buffer allowed = {0};
    for (ActionKind kind = 0; action_names[kind]; kind++)
        if (is_players_action(kind))
            buffer_format(&allowed, ", %s", action_names[kind]);
    error_input(error, "\"action\" must be one of ready%s", buffer_text(&allowed));
    buffer_free(&allowed);
    return false;
}

static bool read_kind(const json_t *body, Move *move, Error *error) {
    const char *name = text_of(json_object_get(body, "action"));
    move->is_ready = strcmp(name, "ready") == 0;
    if (move->is_ready)
        return true;
    int kind = names_find(action_names, name);
    move->action.action.kind = (ActionKind)kind;
    return (kind >= 0 && is_players_action((ActionKind)kind)) || refuse_kind(error);
}

static bool read_number(const json_t *body, const char *key, bool is_needed, int64_t *number,
                        Error *error) {
    const json_t *value = json_object_get(body, key);
    *number = NOT_STATED;
    if (!is_needed && (!value || json_is_null(value)))
        return true;
    *number = json_integer_value(value);
    return (json_is_integer(value) && *number >= 0) ||
           error_input(error, "\"%s\" must be a whole number, not below 0", key);
}

static bool read_points(const json_t *list, Action *action, Error *error) {
    bool are_points = json_is_array(list);
    for (size_t i = 0; are_points && i < json_array_size(list); i++) {
        const char *text = text_of(json_array_get(list, i));
        Point point;
        are_points = point_read(&text, &point) && !*text;
        if (are_points && action->count < ACTION_MAX_POINTS)
            action->points[action->count++] = point;
    }
    return are_points || error_input(error, "\"points\" must be a list such as [\"h8\"]");
}

static bool read_colour(const json_t *value, Action *action, Error *error) {
    int colour = names_find(colour_names, text_of(value));
    action->colour = (Colour)colour;
    return colour == BLACK || colour == WHITE ||
           error_input(error, "\"colour\" must be black or white");
}

static bool read_details(const json_t *body, Action *action, Error *error) {
    if (has_points(action->kind))
        return read_points(json_object_get(body, "points"), action, error);
    if (action->kind == ACTION_CHOOSE)
        return read_colour(json_object_get(body, "colour"), action, error);
    return action->kind != ACTION_NAME || read_number(body, "number", true, &action->number, error);
}

static bool read_action(const json_t *body, PersonAction *action, Error *error) {
    int64_t ply = 0;
    bool is_read = read_number(body, "ply", needs_ply(action->action.kind), &ply, error) &&
                   read_number(body, "think_ms", false, &action->thought, error) &&
                   read_details(body, &action->action, error);
    action->ply = ply < INT32_MAX ? (int)ply : INT32_MAX;
    return is_read;
}

MoveReading move_read(const json_t *body, Move *move, Error *error) {
    *move = (Move){0};
    if (!read_kind(body, move, error) ||
        !read_number(body, "game", true, &move->action.game, error) ||
        (!move->is_ready && !read_action(body, &move->action, error)))
        return MOVE_MALFORMED;
    if (move->action.action.count &&
        json_array_size(json_object_get(body, "points")) > ACTION_MAX_POINTS) {
        error_input(error, "no action has more than %d points", ACTION_MAX_POINTS);
        return MOVE_ILLEGAL;
    }
    return MOVE_READ;
}
