#include "opening.h"

#include <stdlib.h>

enum {
    TRIES_PER_LEVEL = 6,
    CLOSE_SCORE = 30, /* within this, neither colour is clearly the better */
    ESTIMATE_DEPTH = 2,
};

/* Black is a stone ahead, so an even position has White in the middle and Black further out. */
static Point random_free_point(Search *search, Colour colour) {
    const Board *board = &search->position.board;
    int spread = colour == WHITE ? 2 : board->size / 2, corner = board->size / 2 - spread;
    for (;;) {
        int x = corner + random_below(&search->random, 2 * spread + 1);
        int y = corner + random_below(&search->random, 2 * spread + 1);
        if (board_is_free(board, point_at(x, y)))
            return point_at(x, y);
    }
}

static Decision try_stones(Search *search, int count) {
    Position *position = &search->position;
    Decision decision = {.count = count, .depth = ESTIMATE_DEPTH};
    for (int i = 0; i < count; i++) {
        Colour colour = position->board.stones % 2 ? WHITE : BLACK;
        decision.points[i] = random_free_point(search, colour);
        position_place(position, decision.points[i], colour);
    }
    decision.score = search_estimate(search, WHITE);
    for (int i = 0; i < count; i++)
        position_remove(position, decision.points[i]);
    return decision;
}

/* The opponent chooses next, so the most even position is the best. */
static Decision place_evenly(Search *search, int count) {
    Decision best = try_stones(search, count);
    for (int i = 1; i < TRIES_PER_LEVEL * search->level && !search->out_of_time; i++) {
        Decision other = try_stones(search, count);
        if (abs(other.score) < abs(best.score))
            best = other;
    }
    return best;
}

Decision opening_decide(Search *search) {
    int stones = search->position.board.stones;
    if (stones == 0)
        return place_evenly(search, 3);
    int score = search_estimate(search, WHITE);
    if (stones == 3 && abs(score) < CLOSE_SCORE && random_below(&search->random, 3) == 0)
        return place_evenly(search, 2);
    int hunch = random_below(&search->random, CLOSE_SCORE + 1) - CLOSE_SCORE / 2;
    if (score + hunch < 0)
        return (Decision){.depth = ESTIMATE_DEPTH, .score = score};
    Choice choice = search_move(search, WHITE);
    return (Decision){1, {choice.point}, choice.depth, choice.score};
}
