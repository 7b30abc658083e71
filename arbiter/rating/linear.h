/* The linear algebra that the ratings of a field need. */
#pragma once

typedef struct {
    int a, b;
    double weight;
} Edge;

/* Solves the system of a weighted graph, which is the curvature of a field's ratings.
 * Returns nearly the x, to free(), for which each node's sum of weight * (its x - its neighbour's)
 * is its `wanted`. Those must add up to 0 in each connected part. */
double *laplacian_solve(int count, const Edge *edges, int edge_count, const double *wanted);

/* A square matrix, which owns its cells. */

typedef struct {
    int size;
    double *cells;
} Matrix;

/* All zeros. */
Matrix matrix_new(int size);
void matrix_free(Matrix *matrix);
double *matrix_row(const Matrix *matrix, int row);
/* In place. It must be positive definite, so that no rows need exchanging. */
void matrix_invert(Matrix *matrix);
