/* Rows of text in columns that line up on a terminal, whatever the script of the names in them.
 * A Grid owns its cells, of which the first row is the headings. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { ALIGN_LEFT, ALIGN_RIGHT } Alignment;

/* Whose page a cell leads to, on the site. All are 0 for most. */
typedef struct {
    int64_t player, tournament;
    int position; /* of an entry in the page's tournament, from 1 */
} GridLink;

typedef struct {
    Alignment *alignments; /* by column */
    int column_count;
    int cell_count;
    char **cells;
    GridLink *links; /* by cell */
    int key_column;  /* that the rows are ranked by, or -1 */
} Grid;

Grid grid_new(void);
/* All the columns come before the first cell. */
void grid_add_column(Grid *grid, const char *heading, Alignment alignment);
/* Adds the next cell, row by row. Control characters in it are spelled out. */
void grid_add(Grid *grid, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* These three are about the last cell added. */
void grid_link_entry(Grid *grid, int entry);
void grid_link_player(Grid *grid, int64_t id);
void grid_link_tournament(Grid *grid, int64_t id);
/* The rows are ranked by the last column added. */
void grid_mark_key(Grid *grid);

bool grid_has_rows(const Grid *grid);
/* The value of a cell that is aligned right and holds a number alone; otherwise NaN. */
double grid_number(const Grid *grid, int cell);
/* Each column's width, to free(). */
int *grid_measure(const Grid *grid);
void grid_write(const Grid *grid, FILE *out);
void grid_free(Grid *grid);
