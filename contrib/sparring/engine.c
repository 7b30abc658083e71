#include "engine.h"

#include "opening.h"

#include <stdio.h>

void engine_new_game(Engine *engine, int size) {
    board_init(&engine->board, size);
    engine->next = BLACK;
    engine->games++;
    timing_reset(&engine->timing);
}

void engine_place(Engine *engine, Point point) {
    board_place(&engine->board, point, engine->next);
    engine->next = colour_opposite(engine->next);
}

static Decision decide_move(Search *search, Colour colour) {
    Choice choice = search_move(search, colour);
    return (Decision){1, {choice.point}, choice.depth, choice.score};
}

static void answer(Engine *engine, bool swap2) {
    int64_t start_ms = timing_now_ms();
    Search search = {
        .level = engine->level,
        .deadline_ms = start_ms + timing_allowance_ms(&engine->timing),
        .random = random_for(engine->seed, engine->games, engine->board.stones, "turn"),
    };
    shapes_use_rule(&engine->shapes, engine->rule);
    position_init(&search.position, &engine->shapes, &engine->board);
    Decision decision = swap2 ? opening_decide(&search) : decide_move(&search, engine->next);
    printf("MESSAGE depth %d score %d nodes %d\n", decision.depth, decision.score, search.nodes);
    for (int i = 0; i < decision.count; i++) {
        printf("%s%d,%d", i > 0 ? " " : "", decision.points[i].x, decision.points[i].y);
        engine_place(engine, decision.points[i]);
    }
    puts(decision.count == 0 ? "SWAP" : "");
    engine->timing.left_ms -= timing_now_ms() - start_ms;
}

void engine_answer_move(Engine *engine) {
    answer(engine, false);
}

void engine_answer_swap2(Engine *engine) {
    answer(engine, true);
}
