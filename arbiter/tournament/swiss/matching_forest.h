/* The state of the blossom algorithm.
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
#pragma once

#include "arbiter/tournament/swiss/matching.h"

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

static inline Node *forest_top(const Forest *forest, int vertex) {
    return &forest->nodes[forest->tops[vertex]];
}

/* Costs are doubled, so that half the slack between two outer vertices is a whole number. */
static inline int64_t forest_slack(const Forest *forest, int vertex, const Arc *arc) {
    return 2 * arc->cost - forest->nodes[vertex].dual - forest->nodes[arc->to].dual;
}

static inline Link link_reversed(Link link) {
    return (Link){link.other, link.own};
}

/* Grows the trees. Returns true as soon as it has made the matching larger. */
bool forest_search(Forest *forest);
void forest_make_outer(Forest *forest, int node);
/* Makes a blossom of the cycle that `bridge` closes; `stem` is where its ends' paths meet. */
void forest_shrink(Forest *forest, Link bridge, int stem);
/* Opens the outermost blossoms, again and again: all, or only those whose dual is spent. */
void forest_expand(Forest *forest, bool all);
