#include "arbiter/rating/linear.h"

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

/* By conjugate gradients, with the diagonal as the preconditioner. */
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

Matrix matrix_new(int size) {
    return (Matrix){size, mem_new((size_t)size * (size_t)size, sizeof(double))};
}

void matrix_free(Matrix *matrix) {
    free(matrix->cells);
    *matrix = (Matrix){0};
}

double *matrix_row(const Matrix *matrix, int row) {
    return matrix->cells + (size_t)row * (size_t)matrix->size;
}

/* A step of Gauss-Jordan elimination. The column that it clears becomes one of the inverse. */
static void eliminate(Matrix *matrix, int pivot) {
    double *source = matrix_row(matrix, pivot);
    double scale = 1 / source[pivot];
    source[pivot] = 1;
    for (int column = 0; column < matrix->size; column++)
        source[column] *= scale;
    for (int row = 0; row < matrix->size; row++) {
        double *target = matrix_row(matrix, row);
        double factor = target[pivot];
        if (row == pivot || factor == 0)
            continue;
        target[pivot] = 0;
        for (int column = 0; column < matrix->size; column++)
            target[column] -= factor * source[column];
    }
}

void matrix_invert(Matrix *matrix) {
    for (int pivot = 0; pivot < matrix->size; pivot++)
        eliminate(matrix, pivot);
}
