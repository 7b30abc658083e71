#include "random/move.h"

#include "arbiter/game/assist.h"

static Point free_point_from(const Board *board, int start) {
    for (int i = start;; i++) {
        Point point = point_at(i % board->size, i / board->size % board->size);
        if (board_is_free(board, point))
            return point;
    }
}

static Action opening_action(const Game *game, Random *dice) {
    Turn turn = game_turn(game);
    if (!turn.may_choose || !turn.stones || random_below(dice, 3)) {
        Action action = assist_opening(game, *dice);
        action.author = BY_PLAYER;
        return action;
    }
    Action action = {.kind = ACTION_PLACE, .count = turn.stones};
    Board board = game->board;
    for (int i = 0; i < action.count; i++) {
        action.points[i] = free_point_from(&board, random_below(dice, BOARD_MAX_POINTS));
        board_place(&board, action.points[i], BLACK);
    }
    return action;
}

/* Most moves fill a row along the player's own edge, so that games are short and have winners. */
Action random_move_legal(const Game *game, Random lot) {
    Random dice = random_for(lot.state, 0, game->action_count, "action");
    if (game_turn(game).in_opening)
        return opening_action(game, &dice);
    if (random_below(&dice, 200) == 0)
        return (Action){.kind = ACTION_RESIGN};
    if (game->rules.rule == RULE_RENJU && random_below(&dice, 10) == 0)
        return (Action){.kind = ACTION_PASS};
    int size = game->board.size;
    int own_edge = game->move_count % 2 * size * (size - 1);
    int start = random_below(&dice, 4) ? own_edge : random_below(&dice, size * size);
    return (Action){
        .kind = ACTION_PLACE, .count = 1, .points = {free_point_from(&game->board, start)}};
}

Action random_move_illegal(const Game *game, Random lot) {
    Action action = {.kind = ACTION_PLACE, .count = 1, .points = {point_at(game->board.size, 0)}};
    if (game->move_count && random_below(&lot, 2))
        action.points[0] = game->moves[0];
    return action;
}
