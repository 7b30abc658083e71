#include "arbiter/rating/matrix.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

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
