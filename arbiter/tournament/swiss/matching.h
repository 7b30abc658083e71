/* Weighted matching in a general graph, by Edmonds' blossom algorithm. Weights are given as costs:
 * of the matchings that cover every vertex, the cheapest is the one of maximum weight. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int to;
    int64_t cost; /* from 0 to 2^47 */
} Arc;

typedef struct {
    int count;
    Arc *arcs;
} Vertex;

/* It owns its vertices and their arcs. */
typedef struct {
    int count;
    Vertex *vertices;
} Graph;

Graph graph_new(int vertices);
void graph_join(Graph *graph, int a, int b, int64_t cost);
void graph_free(Graph *graph);

/* Fills in each vertex's mate, or returns false if no matching covers them all. */
bool matching_find(const Graph *graph, int *mates);
