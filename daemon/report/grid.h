/* Rows of text in columns that line up on a terminal, whatever the script of the names in them.
 * A Grid owns its cells, of which the first row is the headings. */
#pragma once

#include <stdio.h>

typedef enum { ALIGN_LEFT, ALIGN_RIGHT } Alignment;

typedef struct {
    const char *heading;
    Alignment alignment;
} GridColumn;

typedef struct {
    Alignment *alignments; /* by column */
    int column_count;
    int cell_count;
    char **cells;
} Grid;

Grid grid_new(const GridColumn *columns, int column_count);
/* Adds the next cell, row by row. Control characters in it are spelled out. */
void grid_add(Grid *grid, const char *format, ...) __attribute__((format(printf, 2, 3)));
void grid_write(const Grid *grid, FILE *out);
void grid_free(Grid *grid);
