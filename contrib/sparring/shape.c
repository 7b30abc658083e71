#include "shape.h"

#include <string.h>

static bool holds(Line line, int offset, unsigned content) {
    return offset != 0 && (line & line_bits(offset, LINE_EDGE)) == line_bits(offset, content);
}

/* How many points lie on the board on one side of the middle; `side` is 1 or -1. */
static int room(Line line, int side) {
    int count = 0;
    while (count < LINE_REACH && !holds(line, side * (count + 1), LINE_EDGE))
        count++;
    return count;
}

static int run(Line line, int side, Colour colour) {
    int count = 0;
    while (count < LINE_REACH && holds(line, side * (count + 1), colour))
        count++;
    return count;
}

/* The stones of this colour that could share a five with the middle. */
static int stones_near(Line line, Colour colour) {
    int count = 0;
    for (int offset = 1 - LINE_REACH; offset < LINE_REACH; offset++)
        count += holds(line, offset, colour);
    return count;
}

static int shortest_win(Rule rule) {
    return rule == RULE_FOLK ? 4 : 5;
}

/* Lays the line out as a row of a board just as wide, and asks the arbiter. */
static bool wins(Rule rule, Line line, Colour colour) {
    if (run(line, -1, colour) + 1 + run(line, 1, colour) < shortest_win(rule))
        return false;
    int before = room(line, -1), after = room(line, 1);
    if (before + 1 + after < BOARD_MIN_SIZE)
        return false;
    Board board;
    board_init(&board, before + 1 + after);
    for (int offset = -before; offset <= after; offset++)
        for (Colour stone = BLACK; stone <= WHITE; stone++)
            if (holds(line, offset, stone))
                board_place(&board, point_at(before + offset, 0), stone);
    Reason reason = rule_judge(rule, &board, point_at(before, 0), colour);
    return reason == REASON_FIVE || reason == REASON_OPEN_FOUR;
}

/* The line does not win yet, so only a stone at an end of the middle's row can make it win. */
static bool is_four(Rule rule, Line line, Colour colour) {
    for (int side = -1; side <= 1; side += 2) {
        int end = side * (run(line, side, colour) + 1);
        if (side * end < LINE_REACH && holds(line, end, NO_COLOUR) &&
            wins(rule, line | line_bits(end, colour), colour))
            return true;
    }
    return false;
}

/* Every reply is tried, because in caro and folk a stone beyond the gap can stop a four too. */
static bool can_be_stopped(Rule rule, Line line, Colour colour) {
    for (int offset = -LINE_REACH; offset <= LINE_REACH; offset++)
        if (holds(line, offset, NO_COLOUR) &&
            !is_four(rule, line | line_bits(offset, colour_opposite(colour)), colour))
            return true;
    return false;
}

static Shape best_with_another_stone(Shapes *shapes, Line line, Colour colour) {
    /* Stopping at the most that so few stones can make saves nearly all of the work. */
    int stones = stones_near(line, colour) + 5 - shortest_win(shapes->rule);
    int most = stones < 2 ? SHAPE_OPEN_TWO + 2 * stones : SHAPE_OPEN_FOUR;
    Shape best = SHAPE_DEAD;
    for (int i = 2; i < 2 * LINE_REACH && (int)best < most; i++) {
        int offset = i % 2 ? -(i / 2) : i / 2; /* nearest first */
        if (!holds(line, offset, NO_COLOUR))
            continue;
        Shape next = shapes_find(shapes, line | line_bits(offset, colour), colour);
        if (next > best)
            best = next;
    }
    return best;
}

static Shape classify(Shapes *shapes, Line line, Colour colour) {
    if (stones_near(line, colour) == 0)
        return SHAPE_DEAD; /* a lone stone is worth nothing yet */
    if (wins(shapes->rule, line, colour))
        return SHAPE_FIVE;
    if (is_four(shapes->rule, line, colour))
        return can_be_stopped(shapes->rule, line, colour) ? SHAPE_FOUR : SHAPE_OPEN_FOUR;
    Shape best = best_with_another_stone(shapes, line, colour);
    return best >= SHAPE_THREE ? (Shape)(best - 2) : SHAPE_DEAD;
}

void shapes_use_rule(Shapes *shapes, Rule rule) {
    if (rule != shapes->rule)
        memset(shapes->known, 0, sizeof shapes->known);
    shapes->rule = rule;
}

Shape shapes_find(Shapes *shapes, Line line, Colour colour) {
    uint8_t *known = &shapes->known[colour - BLACK][line];
    if (!*known)
        *known = (uint8_t)(classify(shapes, line, colour) + 1);
    return (Shape)(*known - 1);
}
