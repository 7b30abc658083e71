#include "position.h"

#include <string.h>

static const Point steps[DIRECTIONS] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

static const int shape_worth[SHAPE_COUNT] = {
    [SHAPE_TWO] = 1,   [SHAPE_OPEN_TWO] = 4,    [SHAPE_THREE] = 5,  [SHAPE_OPEN_THREE] = 18,
    [SHAPE_FOUR] = 16, [SHAPE_OPEN_FOUR] = 120, [SHAPE_FIVE] = 300,
};

static bool is_inside(const Position *position, int x, int y) {
    return x >= 0 && y >= 0 && x < position->board.size && y < position->board.size;
}

static Threat threat_of(Shape best, Shape second) {
    if (best == SHAPE_FIVE)
        return THREAT_FIVE;
    if (best == SHAPE_OPEN_FOUR || second == SHAPE_FOUR)
        return THREAT_OPEN_FOUR;
    if (best == SHAPE_FOUR)
        return second >= SHAPE_OPEN_TWO ? THREAT_FOUR : THREAT_IDLE_FOUR;
    return THREAT_NONE;
}

/* Lines that cross are worth more than their sum: games are won by two threats at once. */
static int crossing_worth(Shape best, Shape second) {
    if (second >= SHAPE_OPEN_THREE)
        return best >= SHAPE_FOUR ? 80 : 40;
    return second >= SHAPE_OPEN_TWO && best >= SHAPE_THREE ? 2 + shape_worth[best] / 4 : 0;
}

/* A guess that is good enough to evaluate by; before a move is played, the arbiter is asked. */
static bool looks_foul(Rule rule, Colour colour, Shape best, Shape second) {
    return rule == RULE_RENJU && colour == BLACK && best != SHAPE_FIVE &&
           (second >= SHAPE_FOUR || (best == SHAPE_OPEN_THREE && second == SHAPE_OPEN_THREE));
}

static void appraise(Rule rule, Prospect *prospect, Colour colour) {
    Shape best = SHAPE_DEAD, second = SHAPE_DEAD;
    int worth = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Shape shape = prospect->shapes[colour][direction];
        Shape lesser = shape < best ? shape : best;
        second = lesser > second ? lesser : second;
        best = shape > best ? shape : best;
        worth += shape_worth[shape];
    }
    bool foul = looks_foul(rule, colour, best, second);
    prospect->worth[colour] = (int16_t)(foul ? 0 : worth + crossing_worth(best, second));
    prospect->threat[colour] = (uint8_t)(foul ? THREAT_NONE : threat_of(best, second));
}

/* Adds a point to a colour's totals or, with a `sign` of -1, takes it out. */
static void tally(Position *position, const Prospect *prospect, Colour colour, int sign) {
    position->worth[colour] += sign * prospect->worth[colour];
    position->threats[colour][prospect->threat[colour]] += sign;
}

/* Brings an empty point up to date after one of its lines has changed. */
static void refresh(Position *position, Prospect *prospect, int direction) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        Shape shape = shapes_find(position->shapes, prospect->lines[direction], colour);
        if (shape == prospect->shapes[colour][direction])
            continue;
        tally(position, prospect, colour, -1);
        prospect->shapes[colour][direction] = (uint8_t)shape;
        appraise(position->shapes->rule, prospect, colour);
        tally(position, prospect, colour, 1);
    }
}

static void count_as_empty(Position *position, Prospect *prospect) {
    tally(position, prospect, BLACK, 1);
    tally(position, prospect, WHITE, 1);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        refresh(position, prospect, direction);
}

/* Puts a stone into the lines of the points that see it, or takes it out again. */
static void toggle(Position *position, Point point, Colour colour) {
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int offset = -LINE_REACH; offset <= LINE_REACH; offset++) {
            int x = point.x - offset * steps[direction].x;
            int y = point.y - offset * steps[direction].y;
            if (offset == 0 || !is_inside(position, x, y))
                continue;
            Prospect *prospect = &position->prospects[y][x];
            prospect->lines[direction] ^= line_bits(offset, colour);
            if (position->board.cells[y][x] == NO_COLOUR)
                refresh(position, prospect, direction);
        }
}

static Line read_line(const Position *position, int middle_x, int middle_y, Point step) {
    Line line = 0;
    for (int offset = -LINE_REACH; offset <= LINE_REACH; offset++) {
        int x = middle_x + offset * step.x, y = middle_y + offset * step.y;
        if (offset != 0)
            line |= line_bits(offset,
                              is_inside(position, x, y) ? position->board.cells[y][x] : LINE_EDGE);
    }
    return line;
}

void position_init(Position *position, Shapes *shapes, const Board *board) {
    memset(position, 0, sizeof *position);
    position->board = *board;
    position->shapes = shapes;
    for (int y = 0; y < board->size; y++)
        for (int x = 0; x < board->size; x++) {
            Prospect *prospect = &position->prospects[y][x];
            for (int direction = 0; direction < DIRECTIONS; direction++)
                prospect->lines[direction] = read_line(position, x, y, steps[direction]);
            if (board->cells[y][x] == NO_COLOUR)
                count_as_empty(position, prospect);
        }
}

void position_place(Position *position, Point point, Colour colour) {
    tally(position, &position->prospects[point.y][point.x], BLACK, -1);
    tally(position, &position->prospects[point.y][point.x], WHITE, -1);
    board_place(&position->board, point, colour);
    toggle(position, point, colour);
}

void position_remove(Position *position, Point point) {
    toggle(position, point, board_at(&position->board, point));
    board_remove(&position->board, point);
    count_as_empty(position, &position->prospects[point.y][point.x]);
}

int position_evaluate(const Position *position, Colour colour) {
    /* Whoever is to move gets to use his prospects first. */
    return position->worth[colour] * 5 / 4 - position->worth[colour_opposite(colour)];
}

bool position_is_foul(const Position *position, Point point, Colour colour) {
    if (position->shapes->rule != RULE_RENJU || colour != BLACK)
        return false;
    Reason reason = rule_judge(RULE_RENJU, &position->board, point, colour);
    return reason != REASON_OPEN && reason != REASON_FIVE;
}

bool position_wins_despite(const Position *position, Point target, Colour colour, Point reply) {
    if (point_equals(target, reply))
        return false;
    const Line *lines = position->prospects[target.y][target.x].lines;
    int dx = reply.x - target.x, dy = reply.y - target.y, offset = dx != 0 ? dx : dy;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Line line = lines[direction];
        if (offset >= -LINE_REACH && offset <= LINE_REACH && dx == offset * steps[direction].x &&
            dy == offset * steps[direction].y)
            line |= line_bits(offset, colour_opposite(colour));
        if (shapes_find(position->shapes, line, colour) == SHAPE_FIVE)
            return true;
    }
    return false;
}
