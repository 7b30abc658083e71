#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/swiss/matching_forest.h"

Graph graph_new(int vertices) {
    return (Graph){vertices, mem_new((size_t)vertices, sizeof(Vertex))};
}

static void add_arc(Vertex *vertex, Arc arc) {
    vertex->arcs = mem_append(vertex->arcs, vertex->count, sizeof arc);
    vertex->arcs[vertex->count++] = arc;
}

void graph_join(Graph *graph, int a, int b, int64_t cost) {
    add_arc(&graph->vertices[a], (Arc){b, cost});
    add_arc(&graph->vertices[b], (Arc){a, cost});
}

void graph_free(Graph *graph) {
    for (int i = 0; i < graph->count; i++)
        free(graph->vertices[i].arcs);
    free(graph->vertices);
}

/* A blossom has at least three children, so there are fewer than half as many as vertices. */
static Forest forest_new(const Graph *graph) {
    int node_count = graph->count + graph->count / 2;
    Forest forest = {.graph = graph,
                     .nodes = mem_new((size_t)node_count, sizeof(Node)),
                     .node_count = node_count,
                     .spare = graph->count,
                     .tops = mem_new((size_t)graph->count, sizeof(int)),
                     .outer = mem_new((size_t)graph->count, sizeof(int))};
    for (int i = 0; i < node_count; i++)
        forest.nodes[i] = (Node){.parent = NO_NODE,
                                 .first_child = NO_NODE,
                                 .next = i + 1,
                                 .matched = {NO_NODE, NO_NODE}};
    for (int vertex = 0; vertex < graph->count; vertex++)
        forest.tops[vertex] = vertex;
    return forest;
}

static bool is_top_blossom(const Node *node) {
    return node->first_child != NO_NODE && node->parent == NO_NODE;
}

static int64_t step_allowed_by(const Forest *forest, int own, int64_t step) {
    const Vertex *vertex = &forest->graph->vertices[own];
    for (int i = 0; i < vertex->count; i++) {
        const Arc *arc = &vertex->arcs[i];
        int64_t slack = forest_slack(forest, own, arc);
        if (slack / 2 >= step || forest->tops[own] == forest->tops[arc->to])
            continue;
        Label label = forest_top(forest, arc->to)->label;
        if (label == LABEL_OUTER)
            step = slack / 2;
        else if (label == LABEL_NONE && slack < step)
            step = slack;
    }
    return step;
}

/* How far the duals can move before an edge is tight or an inner blossom's dual is spent. */
static int64_t largest_step(const Forest *forest) {
    int64_t step = INT64_MAX;
    for (int i = 0; i < forest->outer_count; i++)
        step = step_allowed_by(forest, forest->outer[i], step);
    for (int i = forest->graph->count; i < forest->node_count; i++) {
        const Node *node = &forest->nodes[i];
        if (is_top_blossom(node) && node->label == LABEL_INNER && node->dual < step)
            step = node->dual;
    }
    return step;
}

/* False if nothing bounds the move: then no edge can ever help the trees. */
static bool move_duals(Forest *forest) {
    int64_t step = largest_step(forest);
    if (step == INT64_MAX)
        return false;
    const int64_t moves[] = {[LABEL_NONE] = 0, [LABEL_OUTER] = step, [LABEL_INNER] = -step};
    for (int i = 0; i < forest->node_count; i++) {
        Node *node = &forest->nodes[i];
        if (i < forest->graph->count)
            node->dual += moves[forest_top(forest, i)->label];
        else if (is_top_blossom(node))
            node->dual += moves[node->label];
    }
    return true;
}

static bool match_all(Forest *forest) {
    for (int unmatched = forest->graph->count; unmatched > 0;) {
        forest_expand(forest, false);
        if (forest_search(forest))
            unmatched -= 2;
        else if (!move_duals(forest))
            return false;
    }
    forest_expand(forest, true);
    return true;
}

bool matching_find(const Graph *graph, int *mates) {
    Forest forest = forest_new(graph);
    bool is_perfect = graph->count % 2 == 0 && match_all(&forest);
    for (int vertex = 0; is_perfect && vertex < graph->count; vertex++)
        mates[vertex] = forest.nodes[vertex].matched.other;
    free(forest.nodes);
    free(forest.tops);
    free(forest.outer);
    return is_perfect;
}
