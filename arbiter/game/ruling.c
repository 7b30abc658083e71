#include "arbiter/game/ruling.h"

const char *ruling_text(Ruling ruling) {
    static const char *const texts[] = {
        [ACCEPTED] = "accepted",
        [REFUSED_GAME_OVER] = "the game is over",
        [REFUSED_OUT_OF_TURN] = "it is the other player's turn",
        [REFUSED_NOT_NOW] = "that cannot be done now",
        [REFUSED_STONE_COUNT] = "that is the wrong number of stones",
        [REFUSED_OFF_BOARD] = "that point is off the board",
        [REFUSED_TAKEN] = "that point is taken",
        [REFUSED_OUTSIDE_AREA] = "the opening does not allow that point",
    };
    return texts[ruling];
}

static Ruling allowed_if(bool condition) {
    return condition ? ACCEPTED : REFUSED_NOT_NOW;
}

static Ruling rule_on_stone(const Game *game, const Action *action, int index) {
    Point point = action->points[index];
    if (!board_is_free(&game->board, point))
        return board_contains(&game->board, point) ? REFUSED_TAKEN : REFUSED_OFF_BOARD;
    for (int earlier = 0; earlier < index; earlier++)
        if (point_equals(action->points[earlier], point))
            return REFUSED_TAKEN;
    const Step *step = opening_step(game->rules.opening, game->step);
    if (step && !area_contains(step->areas[index], &game->board, point))
        return REFUSED_OUTSIDE_AREA;
    return ACCEPTED;
}

static Ruling rule_on_stones(const Game *game, const Action *action, Turn turn) {
    if (!turn.stones)
        return REFUSED_NOT_NOW;
    if (action->count != turn.stones)
        return REFUSED_STONE_COUNT;
    Ruling ruling = ACCEPTED;
    for (int i = 0; i < action->count && ruling == ACCEPTED; i++)
        ruling = rule_on_stone(game, action, i);
    return ruling;
}

static Ruling rule_on_move(const Game *game, const Action *action) {
    Turn turn = game_turn(game);
    if (action->seat != turn.seat)
        return REFUSED_OUT_OF_TURN;
    if (action->kind == ACTION_PLACE)
        return rule_on_stones(game, action, turn);
    if (action->kind == ACTION_CHOOSE)
        return allowed_if(turn.may_choose && (action->colour == BLACK || action->colour == WHITE));
    return allowed_if(game->rules.rule == RULE_RENJU && !turn.in_opening);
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
        return rule_on_move(game, action);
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
