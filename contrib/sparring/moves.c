#include "moves.h"

#include <stdlib.h>

/* The listing of one colour's moves. */
typedef struct {
    const Position *position;
    Colour own, other;
    int width;
    Point target;
} Listing;

typedef bool Filter(const Listing *listing, const Prospect *prospect, Point point);

static Listing listing_for(const Position *position, Colour colour, int width) {
    return (Listing){
        .position = position, .own = colour, .other = colour_opposite(colour), .width = width};
}

/* The opponent's best points are good to take too. Nearness to the centre breaks ties. */
static int promise_of(const Listing *listing, const Prospect *prospect, Point point) {
    int centre = listing->position->board.size / 2;
    int worth = 3 * prospect->worth[listing->own] + 2 * prospect->worth[listing->other];
    return MOVES_PROMISE_SCALE * worth - abs(point.x - centre) - abs(point.y - centre);
}

static void consider(const Listing *listing, Moves *moves, Move move) {
    bool full = moves->count == listing->width;
    if (full && move.promise <= moves->items[moves->count - 1].promise)
        return;
    if (position_is_foul(listing->position, move.point, listing->own))
        return;
    int place = full ? moves->count - 1 : moves->count++;
    for (; place > 0 && moves->items[place - 1].promise < move.promise; place--)
        moves->items[place] = moves->items[place - 1];
    moves->items[place] = move;
}

static inline Moves list(const Listing *listing, Filter *wanted) {
    const Position *position = listing->position;
    Moves moves = {0};
    for (int8_t y = 0; y < position->board.size; y++)
        for (int8_t x = 0; x < position->board.size; x++) {
            const Prospect *prospect = &position->prospects[y][x];
            Point point = {x, y};
            if (position->board.cells[y][x] == NO_COLOUR && wanted(listing, prospect, point))
                consider(listing, &moves, (Move){point, promise_of(listing, prospect, point)});
        }
    return moves;
}

static bool wins(const Listing *listing, const Prospect *prospect, Point point) {
    const Position *position = listing->position;
    /* A line shows five points each way, and a caro overline can be longer than that. */
    return prospect->threat[listing->own] == THREAT_FIVE &&
           rule_judge(position->shapes->rule, &position->board, point, listing->own) != REASON_OPEN;
}

static bool defends(const Listing *listing, const Prospect *prospect, Point point) {
    (void)prospect;
    int dx = abs(point.x - listing->target.x), dy = abs(point.y - listing->target.y);
    return (dx == 0 || dy == 0 || dx == dy) &&
           !position_wins_despite(listing->position, listing->target, listing->other, point);
}

static bool forces(const Listing *listing, const Prospect *prospect, Point point) {
    (void)point;
    return prospect->threat[listing->own] >= THREAT_FOUR;
}

static bool meets_three(const Listing *listing, const Prospect *prospect, Point point) {
    (void)point;
    return prospect->threat[BLACK] != THREAT_NONE || prospect->threat[WHITE] != THREAT_NONE ||
           prospect->worth[listing->other] > 40;
}

static bool builds(const Listing *listing, const Prospect *prospect, Point point) {
    (void)point;
    return prospect->worth[listing->own] + prospect->worth[listing->other] > 4;
}

static bool is_any(const Listing *listing, const Prospect *prospect, Point point) {
    (void)listing, (void)prospect, (void)point;
    return true;
}

bool moves_find_win(const Position *position, Colour colour, Point *win) {
    if (position->threats[colour][THREAT_FIVE] == 0)
        return false;
    Listing listing = listing_for(position, colour, 1);
    Moves moves = list(&listing, wins);
    *win = moves.items[0].point;
    return moves.count > 0;
}

Moves moves_defending(const Position *position, Colour colour, Point target) {
    Listing listing = listing_for(position, colour, MOVES_MAX);
    listing.target = target;
    return list(&listing, defends);
}

Moves moves_forcing(const Position *position, Colour colour, int width) {
    const int *threats = position->threats[colour];
    if (threats[THREAT_FOUR] + threats[THREAT_OPEN_FOUR] == 0)
        return (Moves){0};
    Listing listing = listing_for(position, colour, width);
    return list(&listing, forces);
}

Moves moves_promising(const Position *position, Colour colour, int width) {
    Listing listing = listing_for(position, colour, width);
    bool pressed = position->threats[listing.other][THREAT_OPEN_FOUR] > 0;
    Moves moves = pressed ? list(&listing, meets_three) : list(&listing, builds);
    return moves.count > 0 ? moves : list(&listing, is_any);
}

Moves moves_legal(const Position *position, Colour colour, int width) {
    Listing listing = listing_for(position, colour, width);
    return list(&listing, is_any);
}
