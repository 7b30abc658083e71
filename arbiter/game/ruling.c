#include "arbiter/game/ruling.h"

#include "arbiter/game/fifths.h"

const char *ruling_code(Ruling ruling) {
    static const char *const codes[] = {
        [ACCEPTED] = "move-accepted",
        [REFUSED_GAME_OVER] = "game-over",
        [REFUSED_OUT_OF_TURN] = "out-of-turn",
        [REFUSED_NOT_NOW] = "not-now",
        [REFUSED_STONE_COUNT] = "wrong-stone-count",
        [REFUSED_OFF_BOARD] = "off-board",
        [REFUSED_TAKEN] = "point-taken",
        [REFUSED_OUTSIDE_AREA] = "outside-area",
        [REFUSED_NUMBER] = "number-out-of-range",
        [REFUSED_SAME_FIFTH] = "same-fifth",
        [REFUSED_NOT_PROPOSED] = "fifth-not-proposed",
    };
    return codes[ruling];
}

static Ruling allowed_if(bool condition) {
    return condition ? ACCEPTED : REFUSED_NOT_NOW;
}

static Ruling rule_on_number(const Action *action, int most) {
    if (!most)
        return REFUSED_NOT_NOW;
    return action->number >= 1 && action->number <= most ? ACCEPTED : REFUSED_NUMBER;
}

static Ruling rule_on_point(const Game *game, const Action *action, const Turn *turn, int index) {
    const Board *board = &game->board;
    Point point = action->points[index];
    if (!board_is_free(board, point))
        return board_contains(board, point) ? REFUSED_TAKEN : REFUSED_OFF_BOARD;
    if (action->kind == ACTION_PROPOSE)
        return fifths_repeat(board, action->points, index, point) ? REFUSED_SAME_FIFTH : ACCEPTED;
    if (action->kind == ACTION_KEEP)
        return point_is_among(point, game->proposed, game->proposed_count) ? ACCEPTED
                                                                           : REFUSED_NOT_PROPOSED;
    if (point_is_among(point, action->points, index))
        return REFUSED_TAKEN;
    return area_contains(turn->areas[index], board, point) ? ACCEPTED : REFUSED_OUTSIDE_AREA;
}

static Ruling rule_on_points(const Game *game, const Action *action, const Turn *turn, int due) {
    if (!due)
        return REFUSED_NOT_NOW;
    if (action->count != due)
        return REFUSED_STONE_COUNT;
    Ruling ruling = ACCEPTED;
    for (int i = 0; i < action->count && ruling == ACCEPTED; i++)
        ruling = rule_on_point(game, action, turn, i);
    return ruling;
}

static Ruling rule_on_step(const Game *game, const Action *action) {
    Turn turn = game_turn(game);
    if (action->seat != turn.seat)
        return REFUSED_OUT_OF_TURN;
    switch (action->kind) {
    case ACTION_PLACE:
        return rule_on_points(game, action, &turn, turn.stones);
    case ACTION_PROPOSE:
        return rule_on_points(game, action, &turn, turn.propose);
    case ACTION_KEEP:
        return rule_on_points(game, action, &turn, turn.keep ? 1 : 0);
    case ACTION_NAME:
        return rule_on_number(action, turn.name_up_to);
    case ACTION_CHOOSE:
        return allowed_if(turn.may_choose && (action->colour == BLACK || action->colour == WHITE));
    default:
        return allowed_if(game->rules.rule == RULE_RENJU && !turn.in_opening);
    }
}

static Ruling rule_on_added_time(const Game *game, const Action *action) {
    if (game->time_additions[action->seat] == GAME_MAX_TIME_ADDITIONS)
        return REFUSED_NOT_NOW;
    return rule_on_number(action, GAME_MAX_ADDED_MS);
}

/* A book's stones come before everything else. */
static bool book_may_play(const Game *game, const Action *action) {
    if (action->kind != ACTION_PLACE || opening_step(game->rules.opening, 0))
        return false;
    return !game->action_count || game->actions[game->action_count - 1].author == BY_BOOK;
}

static bool may_offer_draw(const Game *game, Seat seat) {
    return !game->offers_draw[seat] && game->draw_offers_made[seat] < GAME_MAX_DRAW_OFFERS;
}

/* The other reasons are for the board to give. */
static bool may_forfeit_for(Reason reason) {
    return reason_is_forfeit(reason) || reason == REASON_ORGANISER || reason == REASON_RECORDED;
}

Ruling ruling_on(const Game *game, const Action *action) {
    if (game_is_over(game))
        return REFUSED_GAME_OVER;
    if (action->author == BY_BOOK && !book_may_play(game, action))
        return REFUSED_NOT_NOW;
    switch (action->kind) {
    case ACTION_PLACE:
    case ACTION_CHOOSE:
    case ACTION_PASS:
    case ACTION_NAME:
    case ACTION_PROPOSE:
    case ACTION_KEEP:
        return rule_on_step(game, action);
    case ACTION_ADD_TIME:
        return rule_on_added_time(game, action);
    case ACTION_OFFER_DRAW:
        return allowed_if(may_offer_draw(game, action->seat));
    case ACTION_ACCEPT_DRAW:
    case ACTION_DECLINE_DRAW:
        return allowed_if(game->offers_draw[seat_opposite(action->seat)]);
    case ACTION_RESIGN:
        return ACCEPTED;
    case ACTION_FORFEIT:
    case ACTION_BOTH_FORFEIT:
        return allowed_if(may_forfeit_for(action->reason));
    }
    return REFUSED_NOT_NOW;
}
