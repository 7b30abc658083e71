#include "arbiter/tournament/swiss/matching_forest.h"

static void plant_roots(Forest *forest) {
    forest->outer_count = 0;
    for (int vertex = 0; vertex < forest->graph->count; vertex++)
        forest_top(forest, vertex)->label = LABEL_NONE;
    for (int vertex = 0; vertex < forest->graph->count; vertex++) {
        const Node *top = forest_top(forest, vertex);
        if (top->matched.own == NO_NODE && top->label == LABEL_NONE)
            forest_make_outer(forest, forest->tops[vertex]);
    }
}

/* The next outer node towards the root, or NO_NODE. */
static int outer_above(const Forest *forest, int node) {
    int mate = forest->nodes[node].matched.other;
    return mate == NO_NODE ? NO_NODE : forest->tops[forest_top(forest, mate)->reached_by.other];
}

/* Where the paths from two outer nodes meet, or NO_NODE if they are in different trees. */
static int find_stem(Forest *forest, int a, int b) {
    forest->visit++;
    for (; a != NO_NODE; a = outer_above(forest, a))
        forest->nodes[a].visit = forest->visit;
    while (b != NO_NODE && forest->nodes[b].visit != forest->visit)
        b = outer_above(forest, b);
    return b;
}

/* Matches an outer node by `link`, and exchanges matched and unmatched edges up to its root. */
static void flip_path(Forest *forest, Link link) {
    for (;;) {
        Node *outer = forest_top(forest, link.own);
        int former_mate = outer->matched.other;
        outer->matched = link;
        if (former_mate == NO_NODE)
            return;
        Node *inner = forest_top(forest, former_mate);
        inner->matched = inner->reached_by;
        link = link_reversed(inner->reached_by);
    }
}

/* Follows a tight edge from an outer node. Returns whether the matching grew. */
static bool follow(Forest *forest, Link link) {
    Node *reached = forest_top(forest, link.other);
    if (reached->label == LABEL_INNER)
        return false;
    if (reached->label == LABEL_NONE) {
        reached->label = LABEL_INNER;
        reached->reached_by = link_reversed(link);
        forest_make_outer(forest, forest->tops[reached->matched.other]);
        return false;
    }
    int stem = find_stem(forest, forest->tops[link.own], forest->tops[link.other]);
    if (stem != NO_NODE) {
        forest_shrink(forest, link, stem);
        return false;
    }
    flip_path(forest, link);
    flip_path(forest, link_reversed(link));
    return true;
}

bool forest_search(Forest *forest) {
    plant_roots(forest);
    for (int i = 0; i < forest->outer_count; i++) {
        int own = forest->outer[i];
        const Vertex *vertex = &forest->graph->vertices[own];
        for (int j = 0; j < vertex->count; j++) {
            const Arc *arc = &vertex->arcs[j];
            if (forest_slack(forest, own, arc) == 0 && forest->tops[own] != forest->tops[arc->to] &&
                follow(forest, (Link){own, arc->to}))
                return true;
        }
    }
    return false;
}
