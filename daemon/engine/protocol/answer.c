#include "engine/protocol/answer.h"

#include <string.h>

bool answer_needs_swap2board(const Game *game) {
    return game_turn(game).in_opening && opening_is_swap(game->rules.opening);
}

bool answer_is_possible(const Game *game, Swap2Dialect dialect, bool faces_person) {
    if (answer_needs_swap2board(game))
        return dialect != SWAP2_ASSISTED;
    Turn turn = game_turn(game);
    return faces_person && turn.stones == 1 && !turn.restricted;
}

static Action placing(const Point *points, int count) {
    Action action = {.kind = ACTION_PLACE, .count = count};
    memcpy(action.points, points, (size_t)count * sizeof *points);
    return action;
}

/* Plain Swap has no third choice, so there two points mean White, and the first is the move. */
static bool takes_white(const Game *game, const Reply *reply) {
    return game_turn(game).may_choose &&
           (reply->count == 1 || (reply->count == 2 && game->rules.opening == OPENING_SWAP));
}

int answer_actions(const Game *game, const Reply *reply, Action actions[2]) {
    if (reply->kind == REPLY_SWAP) {
        actions[0] = (Action){.kind = ACTION_CHOOSE, .colour = BLACK};
        return 1;
    }
    if (takes_white(game, reply)) {
        actions[0] = (Action){.kind = ACTION_CHOOSE, .colour = WHITE};
        actions[1] = placing(reply->points, 1);
        return 2;
    }
    actions[0] = placing(reply->points, reply->count);
    return 1;
}
