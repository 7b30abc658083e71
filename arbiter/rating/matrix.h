/* A square matrix, which owns its cells. */
#pragma once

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
