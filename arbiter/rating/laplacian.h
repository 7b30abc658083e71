/* Solves the linear system of a weighted graph, which is the curvature of a field's ratings. */
#pragma once

typedef struct {
    int a, b;
    double weight;
} Edge;

/* Nearly the x, to free(), for which each node's sum of weight * (its x - its neighbour's) is its
 * `wanted`. Those must add up to 0 in each connected part. */
double *laplacian_solve(int count, const Edge *edges, int edge_count, const double *wanted);
