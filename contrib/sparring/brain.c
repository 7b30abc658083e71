#include "brain.h"

#include "opening.h"

#include <stdio.h>

void brain_new_game(Brain *brain, int size) {
    board_init(&brain->board, size);
    brain->next = BLACK;
    brain->games++;
    timing_reset(&brain->timing);
}

void brain_place(Brain *brain, Point point) {
    board_place(&brain->board, point, brain->next);
    brain->next = colour_opposite(brain->next);
}

static Decision decide_move(Search *search, Colour colour) {
    Choice choice = search_move(search, colour);
    return (Decision){1, {choice.point}, choice.depth, choice.score};
}

static void answer(Brain *brain, bool swap2) {
    int64_t start_ms = timing_now_ms();
    Search search = {
        .level = brain->level,
        .deadline_ms = start_ms + timing_allowance_ms(&brain->timing),
        .random = random_for(brain->seed, brain->games, brain->board.stones, "turn"),
    };
    shapes_use_rule(&brain->shapes, brain->rule);
    position_init(&search.position, &brain->shapes, &brain->board);
    Decision decision = swap2 ? opening_decide(&search) : decide_move(&search, brain->next);
    printf("MESSAGE depth %d score %d nodes %d\n", decision.depth, decision.score, search.nodes);
    for (int i = 0; i < decision.count; i++) {
        printf("%s%d,%d", i > 0 ? " " : "", decision.points[i].x, decision.points[i].y);
        brain_place(brain, decision.points[i]);
    }
    puts(decision.count == 0 ? "SWAP" : "");
    brain->timing.left_ms -= timing_now_ms() - start_ms;
}

void brain_answer_move(Brain *brain) {
    answer(brain, false);
}

void brain_answer_swap2(Brain *brain) {
    answer(brain, true);
}
