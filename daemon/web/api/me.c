#include "web/api/me.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/point.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "report/values.h"
#include "web/api/challenges.h"
#include "web/api/live_json.h"
#include "web/api/lookup.h"
#include "web/api/sign_up.h"

/* What a player posts. */
typedef struct {
    bool is_ready; /* it is `ready`, which has only a game */
    PersonAction action;
} Move;

static json_t *paper_value(const Runner *runner, int entry) {
    const Match *match = runner_paper_match_of(runner, entry);
    if (!match)
        return json_null();
    int opponent = match->entries[1 - match_side_of(match, entry)];
    return json_pack("{si si si so}", "round", match->round, "match", match->number, "board",
                     runner_event(runner)->boards.items[match->number - 1], "opponent",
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

static json_t *idle_member_value(const Member *member) {
    return json_pack("{so sn sn sn sn sn sn}", "name", value_text(member->name), "game",
                     "tournament", "state", "status", "previous", "paper");
}

static json_t *member_value(RouteContext *context, const Membership *membership) {
    return json_pack("{so so so}", "name", value_text(membership->member.name), "can_join",
                     sign_up_open_to(context->commands->event_set, membership), "challenges",
                     challenges_value(context, membership));
}

void me_show(RouteContext *context, HttpRequest *request) {
    Identity player = request->identity;
    json_t *value = player.runner ? me_value(player.runner, player.entry)
                                  : idle_member_value(&player.membership->member);
    if (player.membership)
        json_object_set_new(value, "member", member_value(context, player.membership));
    http_request_send_json(request, HTTP_OK, value);
}

static void show_if_known(RouteContext *context, const Route *route, HttpRequest *request) {
    (void)route;
    if (request->identity.membership)
        me_show(context, request);
    else
        http_request_refuse(request, ERROR_NO_TOKEN, "needs-valid-link");
}

/* For a member, once his tournaments may have changed. The request's client must be there. */
static void show_afresh(RouteContext *context, HttpRequest *request) {
    membership_free(request->identity.membership);
    request->identity = (Identity){.role = ROLE_PLAYER, .code = request->identity.code};
    lookup_start(context, NULL, request, show_if_known);
}

/* What a member does besides playing. */
static const struct {
    const char *name;
    void (*take)(RouteContext *context, HttpRequest *request, const json_t *body,
                 RouteAnswer *answer);
} member_actions[] = {
    {"join", sign_up_member},
    {"challenge", challenges_offer},
    {"accept-challenge", challenges_accept},
    {"decline-challenge", challenges_decline},
};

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
    buffer_add(&allowed, "ready");
    for (ActionKind kind = 0; action_names[kind]; kind++)
        if (is_players_action(kind))
            buffer_format(&allowed, ", %s", action_names[kind]);
    for (int i = 0; i < COUNT_OF(member_actions); i++)
        buffer_format(&allowed, ", %s", member_actions[i].name);
    error_set(error, ERROR_INPUT, "unknown-action", ARG_TEXT("actions", buffer_text(&allowed)));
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
           error_set(error, ERROR_INPUT, "field-not-a-count", ARG_TEXT("field", key));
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
    return are_points || error_set(error, ERROR_INPUT, "points-not-a-list");
}

static bool read_colour(const json_t *value, Action *action, Error *error) {
    int colour = names_find(colour_names, text_of(value));
    action->colour = (Colour)colour;
    return colour == BLACK || colour == WHITE ||
           error_set(error, ERROR_INPUT, "colour-not-black-or-white");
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

static bool read_move(const json_t *body, Move *move, Error *error) {
    *move = (Move){0};
    if (!read_kind(body, move, error) ||
        !read_number(body, "game", true, &move->action.game, error) ||
        (!move->is_ready && !read_action(body, &move->action, error)))
        return false;
    return !move->action.action.count ||
           json_array_size(json_object_get(body, "points")) <= ACTION_MAX_POINTS ||
           error_set(error, ERROR_ILLEGAL, "too-many-points",
                     ARG_NUMBER("limit", ACTION_MAX_POINTS));
}

typedef struct {
    RouteContext *context; /* may be gone once the request's client is */
    HttpRequest *request;
} MoveRequest;

static void on_taken(void *context, const Error *failure) {
    MoveRequest *mover = context;
    if (failure)
        http_request_fail(mover->request, failure);
    else if (mover->request->http)
        me_show(mover->context, mover->request);
    else
        http_request_free(mover->request);
    free(mover);
}

static void play(RouteContext *context, HttpRequest *request, const json_t *body) {
    Move move;
    Error error;
    Identity player = request->identity;
    if (!read_move(body, &move, &error)) {
        http_request_fail(request, &error);
        return;
    }
    if (!player.runner) {
        http_request_refuse(request, ERROR_REFUSED, "member-has-no-tournament");
        return;
    }
    Callback callback = {on_taken, mem_copy(&(MoveRequest){context, request}, sizeof(MoveRequest))};
    if (move.is_ready)
        runner_ready(player.runner, player.entry, move.action.game, callback);
    else
        runner_act(player.runner, player.entry, &move.action, callback);
}

void me_act(RouteContext *context, HttpRequest *request) {
    json_t *body = http_request_read_object(request);
    if (!body)
        return;
    const char *name = text_of(json_object_get(body, "action"));
    int found = 0;
    while (found < COUNT_OF(member_actions) && strcmp(member_actions[found].name, name) != 0)
        found++;
    if (found == COUNT_OF(member_actions))
        play(context, request, body);
    else if (!request->identity.membership)
        http_request_refuse(request, ERROR_FORBIDDEN, "for-members-only");
    else if (route_allows_entry(context, request))
        member_actions[found].take(context, request, body, show_afresh);
    json_decref(body);
}
