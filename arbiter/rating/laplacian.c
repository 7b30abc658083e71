/* By conjugate gradients, with the diagonal as the preconditioner. */
#include "arbiter/rating/laplacian.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

enum { MAX_STEPS = 1000 };
/* Of the squared residual: the part that may be left, and what is only rounding. */
static const double tolerance = 1e-4, noise = 1e-18;

typedef struct {
    double diagonal, residual, direction, product;
} Unknown;

static double scaled_residual(const Unknown *node) {
    return node->diagonal > 0 ? node->residual / node->diagonal : 0;
}

static double measure_residual(const Unknown *nodes, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += nodes[i].residual * scaled_residual(&nodes[i]);
    return sum;
}

/* Multiplies the direction by the matrix, and returns the curvature along it. */
static double multiply(Unknown *nodes, const Edge *edges, int edge_count) {
    double curvature = 0;
    for (int i = 0; i < edge_count; i++) {
        Unknown *a = &nodes[edges[i].a], *b = &nodes[edges[i].b];
        double gap = a->direction - b->direction, pull = edges[i].weight * gap;
        a->product += pull;
        b->product -= pull;
        curvature += pull * gap;
    }
    return curvature;
}

double *laplacian_solve(int count, const Edge *edges, int edge_count, const double *wanted) {
    double *x = mem_new((size_t)count, sizeof *x);
    Unknown *nodes = mem_new((size_t)count, sizeof *nodes);
    for (int i = 0; i < edge_count; i++) {
        nodes[edges[i].a].diagonal += edges[i].weight;
        nodes[edges[i].b].diagonal += edges[i].weight;
    }
    for (int i = 0; i < count; i++)
        nodes[i].residual = wanted[i];
    double left = measure_residual(nodes, count), enough = left * tolerance + noise, kept = 0;
    for (int step = 0; step < MAX_STEPS && left > enough; step++) {
        for (int i = 0; i < count; i++) {
            nodes[i].direction = scaled_residual(&nodes[i]) + kept * nodes[i].direction;
            nodes[i].product = 0;
        }
        double curvature = multiply(nodes, edges, edge_count), before = left;
        if (curvature <= 0)
            break;
        for (int i = 0; i < count; i++) {
            x[i] += left / curvature * nodes[i].direction;
            nodes[i].residual -= left / curvature * nodes[i].product;
        }
        left = measure_residual(nodes, count);
        kept = left / before;
    }
    free(nodes);
    return x;
}
