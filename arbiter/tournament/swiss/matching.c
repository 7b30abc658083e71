/* The blossom algorithm.
 *
 * Each vertex has a dual value, and an edge is tight when its ends' duals add up to its cost. Only
 * tight edges are matched, which proves the result cheapest. A search grows a tree of tight edges,
 * unmatched and matched in turn, from each unmatched vertex. An edge between two trees makes the
 * matching larger. An edge within a tree closes an odd cycle, a blossom, which is from then on a
 * single node: whichever of its vertices is matched outside, the others can pair off inside. When
 * the search is stuck, the duals move until another edge is tight.
 *
 * Every search starts afresh, and blossoms are opened only between searches. That repeats some
 * work, but no tree ever has to be repaired. */
#include "arbiter/tournament/swiss/matching.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

enum { NO_NODE = -1 };

/* An edge as one node sees it: from a vertex inside that node to one outside. */
typedef struct {
    int own, other;
} Link;

/* The roots are outer, and the labels alternate from there. */
typedef enum { LABEL_NONE, LABEL_OUTER, LABEL_INNER } Label;

/* A vertex, or a blossom of nodes. */
typedef struct {
    int64_t dual;
    int parent;      /* the blossom that it is in, or NO_NODE */
    int first_child; /* NO_NODE for a vertex, and for a blossom not in use */
    int next;        /* round its parent's cycle, or in the list of spare blossoms */
    Link to_next;
    /* The rest counts only while it has no parent. */
    Link matched; /* NO_NODE twice if it is not */
    Label label;
    Link reached_by; /* of an inner node */
    int64_t visit;
} Node;

typedef struct {
    const Graph *graph;
    Node *nodes; /* the vertices, and then the blossoms */
    int node_count, spare;
    int *tops;  /* the outermost node that each vertex is in */
    int *outer; /* the vertices of outer nodes, in the order found */
    int outer_count;
    int64_t visit;
} Forest;

static Node *forest_top(const Forest *forest, int vertex) {
    return &forest->nodes[forest->tops[vertex]];
}

/* Costs are doubled, so that half the slack between two outer vertices is a whole number. */
static int64_t forest_slack(const Forest *forest, int vertex, const Arc *arc) {
    return 2 * arc->cost - forest->nodes[vertex].dual - forest->nodes[arc->to].dual;
}

static Link link_reversed(Link link) {
    return (Link){link.other, link.own};
}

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

static void forest_make_outer(Forest *forest, int node) {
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

/* Makes a blossom of the cycle that `bridge` closes; `stem` is where its ends' paths meet. */
static void forest_shrink(Forest *forest, Link bridge, int stem) {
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

/* Opens the outermost blossoms, again and again: all, or only those whose dual is spent. */
static void forest_expand(Forest *forest, bool all) {
    for (int vertex = 0; vertex < forest->graph->count; vertex++)
        while (forest->tops[vertex] != vertex && (all || forest_top(forest, vertex)->dual == 0))
            open_blossom(forest, forest->tops[vertex]);
}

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

/* Grows the trees. Returns true as soon as it has made the matching larger. */
static bool forest_search(Forest *forest) {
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
