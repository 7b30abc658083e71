#include "search.h"

#include "moves.h"
#include "timing.h"

#include <stdlib.h>

enum {
    WIN = 100000,
    MAX_PLY = 40,
    DECIDED = WIN - 2 * MAX_PLY,
    WIDTH = 8,
    FORCING_WIDTH = 3,
    FORCING_DEPTH = 10,
    ESTIMATE_NODES = 300,
    NODES_PER_CLOCK_READING = 16,
};

typedef struct {
    int depth; /* 0 plays on sight */
    int nodes;
    int whim; /* the most that chance adds to a move's score */
} Level;

static const Level levels[LEVEL_MAX + 1] = {
    [1] = {.depth = 0, .nodes = 0, .whim = 120},   [2] = {.depth = 1, .nodes = 100, .whim = 90},
    [3] = {.depth = 2, .nodes = 400, .whim = 25},  [4] = {.depth = 3, .nodes = 1000, .whim = 16},
    [5] = {.depth = 10, .nodes = 5000, .whim = 6},
};

static bool must_stop(const Search *search) {
    return search->out_of_time || search->nodes >= search->node_limit;
}

static int negamax(Search *search, Colour colour, int depth, int ply, int alpha, int beta);

static int try_move(Search *search, Point point, Colour colour, int depth, int ply, int alpha,
                    int beta) {
    if (search->nodes++ % NODES_PER_CLOCK_READING == 0 && timing_now_ms() >= search->deadline_ms)
        search->out_of_time = true;
    position_place(&search->position, point, colour);
    int score = -negamax(search, colour_opposite(colour), depth, ply + 1, -beta, -alpha);
    position_remove(&search->position, point);
    return score;
}

static int negamax(Search *search, Colour colour, int depth, int ply, int alpha, int beta) {
    const Position *position = &search->position;
    Point win;
    if (moves_find_win(position, colour, &win))
        return WIN - ply - 1;
    if (ply >= MAX_PLY || depth < -FORCING_DEPTH)
        return position_evaluate(position, colour);
    int best = -(WIN - ply - 2);
    Moves moves;
    if (moves_find_win(position, colour_opposite(colour), &win)) {
        moves = moves_defending(position, colour, win);
        depth++; /* a forced reply is free */
    } else if (depth > 0) {
        moves = moves_promising(position, colour, WIDTH);
        if (moves.count == 0)
            return 0;
    } else {
        best = position_evaluate(position, colour);
        moves = moves_forcing(position, colour, FORCING_WIDTH);
    }
    for (int i = 0; i < moves.count && best < beta && !must_stop(search); i++) {
        alpha = best > alpha ? best : alpha;
        int score = try_move(search, moves.items[i].point, colour, depth - 1, ply, alpha, beta);
        best = score > best ? score : best;
    }
    return best;
}

static Moves first_moves(const Position *position, Colour colour) {
    Point target;
    Moves moves = moves_find_win(position, colour_opposite(colour), &target)
                      ? moves_defending(position, colour, target)
                      : moves_promising(position, colour, MOVES_MAX);
    return moves.count > 0 ? moves : moves_legal(position, colour, 1);
}

/* For when every free point is a foul. */
static Point first_free_point(const Board *board) {
    int index = 0;
    while (!board_is_free(board, point_at(index % board->size, index / board->size)))
        index++;
    return point_at(index % board->size, index / board->size);
}

static void bring_to_front(Moves *moves, int index) {
    Move move = moves->items[index];
    for (; index > 0; index--)
        moves->items[index] = moves->items[index - 1];
    moves->items[0] = move;
}

/* The same for a point at every depth, so that deepening does not roll the dice again. */
static int whim_for(const Search *search, Point point) {
    Random random = random_for(search->random.state, point.x, point.y, "whim");
    return random_below(&random, levels[search->level].whim);
}

static Choice choose_on_sight(const Search *search, Moves *moves, Colour colour) {
    int best = -WIN;
    for (int i = 0; i < moves->count; i++) {
        Move move = moves->items[i];
        int appeal = move.promise / MOVES_PROMISE_SCALE + whim_for(search, move.point);
        if (appeal > best) {
            best = appeal;
            bring_to_front(moves, i);
        }
    }
    return (Choice){moves->items[0].point, 0, position_evaluate(&search->position, colour)};
}

/* Searches the former best move first, so that even an unfinished round can improve on it. */
static void deepen(Search *search, Moves *moves, Colour colour, int depth, Choice *choice) {
    int best = -2 * WIN;
    for (int i = 0; i < moves->count; i++) {
        Point point = moves->items[i].point;
        int whim = whim_for(search, point);
        int alpha = abs(best) >= DECIDED ? best : best - whim;
        int score = try_move(search, point, colour, depth - 1, 0, alpha, WIN);
        if (must_stop(search))
            return;
        if (score > alpha) {
            best = abs(score) >= DECIDED ? score : score + whim;
            *choice = (Choice){point, depth, score};
            bring_to_front(moves, i);
        }
    }
}

Choice search_move(Search *search, Colour colour) {
    const Level *level = &levels[search->level];
    Point win;
    if (moves_find_win(&search->position, colour, &win))
        return (Choice){win, 1, WIN - 1};
    Moves moves = first_moves(&search->position, colour);
    if (moves.count == 0)
        return (Choice){first_free_point(&search->position.board), 1, 1 - WIN};
    Choice choice = choose_on_sight(search, &moves, colour);
    search->node_limit = search->nodes + level->nodes;
    for (int depth = 1; depth <= level->depth && moves.count > 1; depth++) {
        deepen(search, &moves, colour, depth, &choice);
        if (must_stop(search) || abs(choice.score) >= DECIDED)
            break;
    }
    return choice;
}

/* The evaluation favours whoever moved last, so an odd and an even depth are averaged. */
int search_estimate(Search *search, Colour colour) {
    search->node_limit = search->nodes + ESTIMATE_NODES;
    int shallow = negamax(search, colour, 1, 0, -WIN, WIN);
    int deeper = negamax(search, colour, 2, 0, -WIN, WIN);
    return must_stop(search) ? position_evaluate(&search->position, colour)
                             : (shallow + deeper) / 2;
}
