/* What a stone would make along one line: a five, an open four, a three and so on. Shapes are
 * worked out from the arbiter's own rule when first met, so no rule needs patterns of its own. */
#pragma once

#include "arbiter/game/rule.h"

enum { LINE_REACH = 5, LINE_EDGE = 3, LINE_COUNT = 1 << (4 * LINE_REACH) };

/* The LINE_REACH points on either side of a point, in two bits each: a Colour or LINE_EDGE. */
typedef uint32_t Line;

/* Named as in gomoku, but defined by what they threaten: a "four" is one stone from a win and an
 * "open four" is a four that no single reply stops. One more stone lifts a shape by two places. */
typedef enum {
    SHAPE_DEAD,
    SHAPE_TWO,
    SHAPE_OPEN_TWO,
    SHAPE_THREE,
    SHAPE_OPEN_THREE,
    SHAPE_FOUR,
    SHAPE_OPEN_FOUR,
    SHAPE_FIVE,
    SHAPE_COUNT,
} Shape;

/* 2 MiB, so not for the stack. A zeroed one is ready for use. */
typedef struct {
    Rule rule;
    uint8_t known[2][LINE_COUNT]; /* for Black and White: the Shape plus one, or 0 */
} Shapes;

/* The bits that stand for `content` at `offset` points from the middle, which is not 0. */
static inline Line line_bits(int offset, unsigned content) {
    return content << 2 * (LINE_REACH + (offset < 0 ? offset : offset - 1));
}

void shapes_use_rule(Shapes *shapes, Rule rule);
/* What a stone of this colour makes in the middle of the line. */
Shape shapes_find(Shapes *shapes, Line line, Colour colour);
