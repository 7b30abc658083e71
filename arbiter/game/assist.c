#include "arbiter/game/assist.h"

#include <limits.h>
#include <stddef.h>

#include "arbiter/game/balanced.h"

static bool position_fits(const BalancedPosition *position, const Board *board) {
    for (int i = 0; i < BALANCED_STONES; i++)
        if (!board_is_free(board, position->stones[i]))
            return false;
    return true;
}

/* Any of those that fit, with equal chances, or null. */
static const BalancedPosition *draw_position(const Board *board, Random *lot) {
    const BalancedPosition *drawn = NULL;
    int seen = 0;
    for (int i = 0; i < balanced_position_count; i++)
        if (position_fits(&balanced_positions[i], board) && random_below(lot, ++seen) == 0)
            drawn = &balanced_positions[i];
    return drawn;
}

static bool place_balanced(const Board *board, Action *action, Random *lot) {
    const BalancedPosition *position = draw_position(board, lot);
    if (!position)
        return false;
    int symmetry = random_below(lot, BOARD_SYMMETRIES);
    for (int i = 0; i < BALANCED_STONES; i++)
        action->points[i] = point_transform(position->stones[i], board->size, symmetry);
    return true;
}

/* Any of the area's free points that lie nearest to the centre, with equal chances. */
static Point draw_central_point(const Board *board, Area area, Random *lot) {
    Point drawn = board_centre(board);
    int nearest = INT_MAX;
    int seen = 0;
    for (int i = 0; i < board->size * board->size; i++) {
        Point point = point_at(i % board->size, i / board->size);
        int distance = board_distance(board, point);
        if (distance > nearest || !board_is_free(board, point) ||
            !area_contains(area, board, point))
            continue;
        seen = distance < nearest ? 1 : seen + 1;
        nearest = distance;
        if (random_below(lot, seen) == 0)
            drawn = point;
    }
    return drawn;
}

static void place_centrally(const Game *game, Action *action, Random *lot) {
    const Step *step = opening_step(game->rules.opening, game->step);
    Board board = game->board;
    for (int i = 0; i < action->count; i++) {
        action->points[i] = draw_central_point(&board, step ? step->areas[i] : (Area){0}, lot);
        board_place(&board, action->points[i], BLACK);
    }
}

Action assist_opening(const Game *game, Random lot) {
    /* Every step is handed the same lot, and must not repeat the draws of the one before. */
    lot = random_for(random_next(&lot), 0, game->step, "opening step");
    Turn turn = game_turn(game);
    Action action = {.kind = ACTION_PLACE, .seat = turn.seat, .author = BY_ARBITER};
    if (turn.may_choose) {
        action.kind = ACTION_CHOOSE;
        action.colour = random_below(&lot, 2) ? BLACK : WHITE;
        return action;
    }
    action.count = turn.stones;
    bool opens_freely = turn.stones == BALANCED_STONES && !turn.restricted && !game->board.stones;
    if (!opens_freely || !place_balanced(&game->board, &action, &lot))
        place_centrally(game, &action, &lot);
    return action;
}
