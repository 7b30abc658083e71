#include "arbiter/tournament/swiss/matching_forest.h"

static void set_top(Forest *forest, int node, int top) {
    int first = forest->nodes[node].first_child, child = first;
    if (first == NO_NODE) {
        forest->tops[node] = top;
        return;
    }
    do {
        set_top(forest, child, top);
        child = forest->nodes[child].next;
    } while (child != first);
}

void forest_make_outer(Forest *forest, int node) {
    int first = forest->nodes[node].first_child, child = first;
    forest->nodes[node].label = LABEL_OUTER;
    if (first == NO_NODE) {
        forest->outer[forest->outer_count++] = node;
        return;
    }
    do {
        forest_make_outer(forest, child);
        child = forest->nodes[child].next;
    } while (child != first);
}

static void chain(Forest *forest, Link link) {
    Node *node = forest_top(forest, link.own);
    node->next = forest->tops[link.other];
    node->to_next = link;
}

/* Chains the nodes between a vertex and the stem, in one direction or the other. */
static void chain_path(Forest *forest, int vertex, int stem, bool is_upward) {
    while (forest->tops[vertex] != stem) {
        const Node *node = forest_top(forest, vertex);
        Link up = node->label == LABEL_INNER ? node->reached_by : node->matched;
        chain(forest, is_upward ? up : link_reversed(up));
        vertex = up.other;
    }
}

void forest_shrink(Forest *forest, Link bridge, int stem) {
    Node *nodes = forest->nodes;
    int blossom = forest->spare, child = stem;
    forest->spare = nodes[blossom].next;
    nodes[blossom] = (Node){.parent = NO_NODE,
                            .first_child = stem,
                            .matched = nodes[stem].matched,
                            .label = LABEL_OUTER};
    chain_path(forest, bridge.own, stem, false);
    chain(forest, bridge);
    chain_path(forest, bridge.other, stem, true);
    do {
        nodes[child].parent = blossom;
        if (nodes[child].label == LABEL_INNER)
            forest_make_outer(forest, child);
        child = nodes[child].next;
    } while (child != stem);
    set_top(forest, blossom, blossom);
}

/* One child takes over the blossom's own match, and the others pair off round the cycle. */
static void match_children(Forest *forest, const Node *blossom) {
    Node *nodes = forest->nodes;
    int own = blossom->matched.own;
    int base = own == NO_NODE ? blossom->first_child : forest->tops[own];
    nodes[base].matched = blossom->matched;
    for (int child = nodes[base].next; child != base; child = nodes[nodes[child].next].next) {
        nodes[child].matched = nodes[child].to_next;
        nodes[nodes[child].next].matched = link_reversed(nodes[child].to_next);
    }
}

static void open_blossom(Forest *forest, int index) {
    Node *blossom = &forest->nodes[index];
    int child = blossom->first_child;
    do {
        forest->nodes[child].parent = NO_NODE;
        set_top(forest, child, child);
        child = forest->nodes[child].next;
    } while (child != blossom->first_child);
    match_children(forest, blossom);
    blossom->first_child = NO_NODE;
    blossom->next = forest->spare;
    forest->spare = index;
}

void forest_expand(Forest *forest, bool all) {
    for (int vertex = 0; vertex < forest->graph->count; vertex++)
        while (forest->tops[vertex] != vertex && (all || forest_top(forest, vertex)->dual == 0))
            open_blossom(forest, forest->tops[vertex]);
}
