#include "arbiter/game/forced_win.h"

#include "arbiter/support/memory.h"

enum { FIVE = 5, MOST_POSITIONS = 200 };

static const Point directions[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

typedef struct {
    Rule rule;
    Board *board;
    Colour attacker;
    int positions_left;
} Search;

typedef struct {
    int count;
    Point items[BOARD_MAX_POINTS];
} Points;

static Point along(Point from, Point direction, int steps) {
    return point_at(from.x + steps * direction.x, from.y + steps * direction.y);
}

/* Adds the free points of five in a row that hold three of the colour's stones, and no other. */
static void add_window(const Board *board, Point start, Point direction, Colour colour,
                       Points *points) {
    int own = 0;
    for (int i = 0; i < FIVE; i++) {
        Point point = along(start, direction, i);
        if (board_at(board, point) == colour)
            own++;
        else if (!board_is_free(board, point))
            return;
    }
    for (int i = 0; own >= 3 && i < FIVE; i++) {
        Point point = along(start, direction, i);
        if (board_is_free(board, point) && !point_is_among(point, points->items, points->count))
            points->items[points->count++] = point;
    }
}

/* Where the colour can make a four or more. A window with three stones has one in its first three
 * points. */
static void find_threats(const Board *board, Colour colour, Points *points) {
    points->count = 0;
    for (int y = 0; y < board->size; y++)
        for (int x = 0; x < board->size; x++)
            for (int d = 0; board->cells[y][x] == colour && d < COUNT_OF(directions); d++)
                for (int back = 0; back < 3; back++)
                    add_window(board, along(point_at(x, y), directions[d], -back), directions[d],
                               colour, points);
}

static bool wins_at(const Search *search, Point point, Colour colour) {
    Reason verdict = rule_judge(search->rule, search->board, point, colour);
    return verdict != REASON_OPEN && !reason_is_foul(verdict);
}

static bool find_win(const Search *search, Colour colour, Point *win) {
    Points points;
    find_threats(search->board, colour, &points);
    for (int i = 0; i < points.count; i++) {
        *win = points.items[i];
        if (wins_at(search, *win, colour))
            return true;
    }
    return false;
}

static bool try_stone(Search *search, Point point, Colour colour) {
    if (!board_is_free(search->board, point) ||
        reason_is_foul(rule_judge(search->rule, search->board, point, colour)))
        return false;
    board_place(search->board, point, colour);
    return true;
}

static bool attack_wins(Search *search);

/* NOLINTNEXTLINE(misc-no-recursion): MOST_POSITIONS bounds it */
static bool defends(Search *search, Point point, Point threat) {
    if (!try_stone(search, point, colour_opposite(search->attacker)))
        return false;
    bool is_stopped = point_equals(point, threat) || !wins_at(search, threat, search->attacker);
    bool holds = is_stopped && !attack_wins(search);
    board_remove(search->board, point);
    return holds;
}

/* With the defender to move. In caro a five is also stopped at its ends, so every point in line
 * with the threat is tried. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool defence_fails(Search *search) {
    Point threat, own_win;
    if (!find_win(search, search->attacker, &threat) ||
        find_win(search, colour_opposite(search->attacker), &own_win) ||
        defends(search, threat, threat))
        return false;
    int size = search->board->size;
    for (int d = 0; d < COUNT_OF(directions); d++)
        for (int steps = 1 - size; steps < size; steps++)
            if (steps && defends(search, along(threat, directions[d], steps), threat))
                return false;
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool attack_wins(Search *search) {
    Points points;
    find_threats(search->board, search->attacker, &points);
    for (int i = 0; i < points.count; i++)
        if (wins_at(search, points.items[i], search->attacker))
            return true;
    bool wins = false;
    for (int i = 0; !wins && i < points.count && search->positions_left-- > 0; i++) {
        if (!try_stone(search, points.items[i], search->attacker))
            continue;
        wins = defence_fails(search);
        board_remove(search->board, points.items[i]);
    }
    return wins;
}

Colour forced_winner(Rule rule, Board *board, Colour to_move) {
    Colour other = colour_opposite(to_move);
    if (attack_wins(&(Search){rule, board, to_move, MOST_POSITIONS}))
        return to_move;
    return defence_fails(&(Search){rule, board, other, MOST_POSITIONS}) ? other : NO_COLOUR;
}
