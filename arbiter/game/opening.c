#include "arbiter/game/opening.h"

#include <stddef.h>

#include "arbiter/support/memory.h"

const char *const opening_names[] = {
    [OPENING_STANDARD] = "standard",
    [OPENING_PRO] = "pro",
    [OPENING_LONG_PRO] = "long-pro",
    [OPENING_SWAP] = "swap",
    [OPENING_SWAP2] = "swap2",
    [OPENING_BOOK] = "book",
    [OPENING_RIF] = "rif",
    [OPENING_YAMAGUCHI] = "yamaguchi",
    [OPENING_SOOSYRV_8] = "soosyrv-8",
    [OPENING_TARAGUCHI_10] = "taraguchi-10",
    NULL,
};

static const Step pro[] = {
    {.stones = 1, .areas = {{.inside = 1}}},
    {.stones = 1},
    {.stones = 1, .areas = {{.outside = 5}}},
};

static const Step long_pro[] = {
    {.stones = 1, .areas = {{.inside = 1}}},
    {.stones = 1},
    {.stones = 1, .areas = {{.outside = 7}}},
};

static const Step swap[] = {
    {.stones = 3},
    {.may_choose = true},
};

static const Step swap2[] = {
    {.stones = 3},
    {.stones = 2, .may_choose = true, .choice_skips = 1},
    {.actor = ACTOR_OPENER, .may_choose = true},
};

static const Step rif[] = {
    {.stones = 3, .areas = {{.inside = 1}, {.inside = 3}, {.inside = 5}}},
    {.may_choose = true},
    {.stones = 1},
    {.propose = 2},
    {.actor = ACTOR_WAITER, .keep = true},
};

static const Step yamaguchi[] = {
    {.stones = 3, .areas = {{.inside = 1}, {.inside = 3}, {.inside = 5}}},
    {.actor = ACTOR_OPENER, .name_up_to = 10},
    {.may_choose = true},
    {.stones = 1},
    {.propose = PROPOSE_AS_NAMED},
    {.actor = ACTOR_WAITER, .keep = true},
};

static const Step soosyrv_8[] = {
    {.stones = 3, .areas = {{.inside = 1}, {.inside = 3}, {.inside = 5}}},
    {.may_choose = true},
    {.stones = 1},
    {.actor = ACTOR_WAITER, .name_up_to = 8},
    {.may_choose = true},
    {.propose = PROPOSE_AS_NAMED},
    {.actor = ACTOR_WAITER, .keep = true},
};

static const Step taraguchi_10[] = {
    {.stones = 1, .areas = {{.inside = 1}}},
    {.may_choose = true},
    {.stones = 1, .areas = {{.inside = 3}}},
    {.may_choose = true},
    {.stones = 1, .areas = {{.inside = 5}}},
    {.may_choose = true},
    {.stones = 1, .areas = {{.inside = 7}}},
    {.propose = 10, .may_choose = true, .choice_skips = 1},
    {.actor = ACTOR_WAITER, .keep = true, .skips = 2},
    {.stones = 1, .areas = {{.inside = 9}}},
    {.may_choose = true},
};

static const struct {
    const Step *steps;
    int count;
} openings[] = {
    [OPENING_STANDARD] = {NULL, 0},
    [OPENING_PRO] = {pro, COUNT_OF(pro)},
    [OPENING_LONG_PRO] = {long_pro, COUNT_OF(long_pro)},
    [OPENING_SWAP] = {swap, COUNT_OF(swap)},
    [OPENING_SWAP2] = {swap2, COUNT_OF(swap2)},
    [OPENING_BOOK] = {NULL, 0},
    [OPENING_RIF] = {rif, COUNT_OF(rif)},
    [OPENING_YAMAGUCHI] = {yamaguchi, COUNT_OF(yamaguchi)},
    [OPENING_SOOSYRV_8] = {soosyrv_8, COUNT_OF(soosyrv_8)},
    [OPENING_TARAGUCHI_10] = {taraguchi_10, COUNT_OF(taraguchi_10)},
};

const Step *opening_step(Opening opening, int index) {
    return index < openings[opening].count ? &openings[opening].steps[index] : NULL;
}

bool opening_has_choice_from(Opening opening, int index) {
    for (const Step *step; (step = opening_step(opening, index)); index += 1 + step->skips)
        if (step->may_choose)
            return true;
    return false;
}

bool opening_is_swap(Opening opening) {
    return opening == OPENING_SWAP || opening == OPENING_SWAP2;
}

bool step_is_restricted(const Step *step) {
    for (int i = 0; i < step->stones; i++)
        if (step->areas[i].inside || step->areas[i].outside)
            return true;
    return false;
}

bool area_contains(Area area, const Board *board, Point point) {
    if (!area.inside && !area.outside)
        return true;
    int side = 2 * board_distance(board, point) + 1;
    return side > area.outside && (!area.inside || side <= area.inside);
}

/* How many different fifths a board of this size has room for, wherever the four stones stand.
 * No quarter turn keeps a pair of stones in place, so at most four of the symmetries remain. */
static int fifths_guaranteed(int size) {
    enum { STONES = 4, MOST_ALIKE = 4 };
    return (size * size - STONES) / MOST_ALIKE;
}

static bool step_fits(const Step *step, int size) {
    for (int i = 0; i < step->stones; i++)
        if (size <= step->areas[i].outside)
            return false;
    return step->propose <= fifths_guaranteed(size) && step->name_up_to <= fifths_guaranteed(size);
}

int opening_min_size(Opening opening) {
    int size = BOARD_MIN_SIZE;
    for (int index = 0; index < openings[opening].count; index++)
        while (!step_fits(opening_step(opening, index), size))
            size++;
    return size;
}

static bool keeps_position(const Board *board, int symmetry) {
    for (int i = 0; i < board->size * board->size; i++) {
        Point point = point_at(i % board->size, i / board->size);
        Point image = point_transform(point, board->size, symmetry);
        if (board_at(board, point) != board_at(board, image))
            return false;
    }
    return true;
}

bool fifths_repeat(const Board *board, const Point *others, int count, Point point) {
    for (int symmetry = 0; symmetry < BOARD_SYMMETRIES; symmetry++) {
        Point image = point_transform(point, board->size, symmetry);
        if (point_is_among(image, others, count) && keeps_position(board, symmetry))
            return true;
    }
    return false;
}
