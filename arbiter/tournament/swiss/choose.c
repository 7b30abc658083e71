#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/swiss/field.h"
#include "arbiter/tournament/swiss/matching.h"

enum {
    LARGEST_FULL_FIELD = 1000, /* in which every possible pair is weighed from the start */
    FIRST_REACH = 16,
    NOBODY = -1,
};

static void offer(Graph *graph, const SwissField *field, int upper, int from, int to) {
    for (int lower = from; lower <= to && lower < field->count; lower++)
        if (swiss_may_meet(field, upper, lower))
            graph_join(graph, upper, lower, swiss_cost(field, upper, lower));
}

/* Each player is offered those within `reach` places of himself, or of his ideal opponent. */
static bool match_within(const SwissField *field, int reach, int *mates) {
    Graph graph = graph_new(field->count);
    for (int upper = 0; upper < field->count; upper++) {
        int near = upper + reach, ideal = upper + field->players[upper].half;
        offer(&graph, field, upper, upper + 1, near);
        offer(&graph, field, upper, ideal - reach > near ? ideal - reach : near + 1, ideal + reach);
    }
    bool found = matching_find(&graph, mates);
    graph_free(&graph);
    return found;
}

static bool match_field(const SwissField *field, int *mates) {
    int reach = field->count <= LARGEST_FULL_FIELD ? field->count : FIRST_REACH;
    for (; !match_within(field, reach, mates); reach *= 4)
        if (reach >= field->count)
            return false;
    return true;
}

static void list_pairs(const SwissField *field, const int *mates, Numbers *pairs) {
    for (int upper = 0; upper < field->count; upper++) {
        int lower = mates[upper];
        if (lower < upper)
            continue;
        bool opens = swiss_upper_opens(field, upper, lower, pairs->count / SIDES);
        numbers_add(pairs, field->players[opens ? upper : lower].entry);
        numbers_add(pairs, field->players[opens ? lower : upper].entry);
    }
}

static bool pair_even_field(const SwissField *field, bool has_bye, int rounds_after,
                            Numbers *pairs) {
    int *mates = mem_new((size_t)field->count, sizeof *mates);
    bool found = match_field(field, mates);
    if (found) {
        swiss_look_ahead(field, has_bye, rounds_after, mates);
        list_pairs(field, mates, pairs);
    }
    free(mates);
    return found;
}

static bool pair_with_bye(SwissField *field, int place, int rounds_after, Numbers *pairs) {
    if (place == NOBODY)
        return false;
    swiss_field_take_out(field, place);
    bool found = pair_even_field(field, true, rounds_after, pairs);
    swiss_field_put_back(field, place);
    if (found) {
        numbers_add(pairs, field->players[place].entry);
        numbers_add(pairs, NO_ENTRY);
    }
    return found;
}

static int lowest_without_bye(const SwissField *field) {
    int place = field->count - 1;
    while (place >= 0 && field->players[place].had_bye)
        place--;
    return place;
}

/* One matching settles it: the bye is a vertex, and costs more the higher its player stands. */
static int lowest_possible_bye(const SwissField *field) {
    int bye = field->count;
    Graph graph = graph_new(bye + 1);
    for (int upper = 0; upper < bye; upper++) {
        for (int lower = upper + 1; lower < bye; lower++)
            if (swiss_may_meet(field, upper, lower))
                graph_join(&graph, upper, lower, 0);
        if (!field->players[upper].had_bye)
            graph_join(&graph, upper, bye, bye - upper);
    }
    int *mates = mem_new((size_t)graph.count, sizeof *mates);
    int place = matching_find(&graph, mates) ? mates[bye] : NOBODY;
    free(mates);
    graph_free(&graph);
    return place;
}

bool swiss_choose_pairs(SwissField *field, int rounds_after, Numbers *pairs) {
    if (field->count % 2 == 0)
        return pair_even_field(field, false, rounds_after, pairs);
    return pair_with_bye(field, lowest_without_bye(field), rounds_after, pairs) ||
           pair_with_bye(field, lowest_possible_bye(field), rounds_after, pairs);
}
