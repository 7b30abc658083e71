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
};

const Step *opening_step(Opening opening, int index) {
    return index < openings[opening].count ? &openings[opening].steps[index] : NULL;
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

int opening_min_size(Opening opening) {
    int size = BOARD_MIN_SIZE;
    for (int index = 0; index < openings[opening].count; index++) {
        const Step *step = opening_step(opening, index);
        for (int i = 0; i < step->stones; i++)
            if (size <= step->areas[i].outside)
                size = step->areas[i].outside + 1;
    }
    return size;
}
