#include "arbiter/game/assist.h"

#include <limits.h>
#include <stddef.h>
#include <stdlib.h>

#include "arbiter/game/opening.h"
#include "arbiter/support/memory.h"

/* The three-stone positions with which the arbiter opens Swap and Swap2 for a player. */
enum { BALANCED_STONES = 3 };

/* Black, White, Black. Measured from a corner, because it is the nearness of the edges that takes
 * Black's advantage away, whatever the size of the board. */
typedef struct {
    Point stones[BALANCED_STONES];
} BalancedPosition;

/* Sifted from random positions with Rapfi 0.43.02 (classical evaluation, 550,000 nodes). It gives
 * White 46-54% under exactly five on 15x15, and 43-57% under renju on 15x15 and freestyle on 15x15,
 * 19x19 and 20x20. Caro, folk and smaller boards were not measured. */
static const BalancedPosition balanced_positions[] = {
    {{{0, 0}, {3, 2}, {4, 4}}}, {{{4, 8}, {4, 7}, {7, 4}}},  {{{1, 3}, {1, 4}, {4, 2}}},
    {{{0, 1}, {2, 2}, {4, 3}}}, {{{5, 4}, {2, 3}, {0, 0}}},  {{{0, 1}, {4, 1}, {3, 4}}},
    {{{0, 1}, {1, 5}, {3, 4}}}, {{{3, 1}, {5, 2}, {5, 4}}},  {{{1, 2}, {5, 1}, {2, 5}}},
    {{{3, 5}, {1, 6}, {0, 4}}}, {{{4, 6}, {1, 5}, {0, 3}}},  {{{1, 3}, {1, 5}, {3, 3}}},
    {{{6, 6}, {3, 5}, {1, 7}}}, {{{10, 2}, {1, 7}, {4, 6}}}, {{{0, 2}, {3, 1}, {3, 3}}},
    {{{2, 3}, {4, 1}, {1, 3}}},
};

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
    for (int i = 0; i < COUNT_OF(balanced_positions); i++)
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

static int distance_to_stones(const Game *game, Point point) {
    int nearest = INT_MAX;
    for (int i = 0; i < game->move_count; i++) {
        int across = abs(point.x - game->moves[i].x);
        int down = abs(point.y - game->moves[i].y);
        int distance = across > down ? across : down;
        nearest = distance < nearest ? distance : nearest;
    }
    return nearest;
}

/* The arbiter takes one of the least remote points. Renju's first three stones may go anywhere in
 * their squares, which gives the 26 classic starts. */
static int remoteness(const Game *game, Area area, Point point) {
    enum { FIRST_STONES = 3 };
    if (game->move_count >= FIRST_STONES)
        return distance_to_stones(game, point);
    return area.inside ? 0 : board_distance(&game->board, point);
}

static bool may_add(const Board *board, const Action *action, Area area, Point point) {
    if (!board_is_free(board, point) || !area_contains(area, board, point))
        return false;
    if (action->kind == ACTION_PROPOSE)
        return !fifths_repeat(board, action->points, action->count, point);
    return !point_is_among(point, action->points, action->count);
}

/* Any of the least remote points that the action may gain, with equal chances. */
static Point draw_point(const Game *game, const Action *action, Area area, Random *lot) {
    const Board *board = &game->board;
    Point drawn = board_centre(board);
    int nearest = INT_MAX;
    int seen = 0;
    for (int i = 0; i < board->size * board->size; i++) {
        Point point = point_at(i % board->size, i / board->size);
        int distance = remoteness(game, area, point);
        if (distance > nearest || !may_add(board, action, area, point))
            continue;
        seen = distance < nearest ? 1 : seen + 1;
        nearest = distance;
        if (random_below(lot, seen) == 0)
            drawn = point;
    }
    return drawn;
}

static Action draw_stones(const Game *game, const Turn *turn, Random *lot) {
    Action action = {.kind = ACTION_PLACE};
    bool opens_freely = turn->stones == BALANCED_STONES && !turn->restricted && !game->board.stones;
    if (opens_freely && place_balanced(&game->board, &action, lot))
        action.count = BALANCED_STONES;
    for (; action.count < turn->stones; action.count++)
        action.points[action.count] = draw_point(game, &action, turn->areas[action.count], lot);
    return action;
}

static Action draw_fifths(const Game *game, int count, Random *lot) {
    Action action = {.kind = ACTION_PROPOSE};
    for (; action.count < count; action.count++)
        action.points[action.count] = draw_point(game, &action, (Area){0}, lot);
    return action;
}

static Action draw_action(const Game *game, const Turn *turn, Random *lot) {
    if (turn->propose && (!turn->may_choose || random_below(lot, 2)))
        return draw_fifths(game, turn->propose, lot);
    if (turn->may_choose)
        return (Action){.kind = ACTION_CHOOSE, .colour = random_below(lot, 2) ? BLACK : WHITE};
    if (turn->name_up_to)
        return (Action){.kind = ACTION_NAME, .number = 1 + random_below(lot, turn->name_up_to)};
    if (!turn->keep)
        return draw_stones(game, turn, lot);
    Point kept = game->proposed[random_below(lot, game->proposed_count)];
    return (Action){.kind = ACTION_KEEP, .count = 1, .points = {kept}};
}

Action assist_opening(const Game *game, Random lot) {
    /* Every step is handed the same lot, and must not repeat the draws of the one before. */
    lot = random_for(random_next(&lot), 0, game->step, "opening step");
    Turn turn = game_turn(game);
    Action action = draw_action(game, &turn, &lot);
    action.seat = turn.seat;
    action.author = BY_ARBITER;
    return action;
}
