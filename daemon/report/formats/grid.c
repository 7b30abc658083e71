#include "report/formats/grid.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/text.h"

enum { GAP = 2 };

Grid grid_new(void) {
    return (Grid){.key_column = -1};
}

void grid_add_column(Grid *grid, const char *heading, Alignment alignment) {
    grid->alignments = mem_append(grid->alignments, grid->column_count, sizeof *grid->alignments);
    grid->alignments[grid->column_count++] = alignment;
    grid_add(grid, "%s", heading);
}

void grid_add(Grid *grid, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        abort(); /* out of memory, as in mem_new() */
    Buffer cell = {0};
    text_add_printable(&cell, text, (size_t)length);
    grid->cells = mem_append(grid->cells, grid->cell_count, sizeof *grid->cells);
    grid->links = mem_append(grid->links, grid->cell_count, sizeof *grid->links);
    grid->cells[grid->cell_count++] = mem_text(buffer_text(&cell));
    buffer_free(&cell);
    free(text);
}

void grid_link_entry(Grid *grid, int entry) {
    grid->links[grid->cell_count - 1].position = entry + 1;
}

void grid_link_player(Grid *grid, int64_t id) {
    grid->links[grid->cell_count - 1].player = id;
}

void grid_link_tournament(Grid *grid, int64_t id) {
    grid->links[grid->cell_count - 1].tournament = id;
}

void grid_mark_key(Grid *grid) {
    grid->key_column = grid->column_count - 1;
}

bool grid_has_rows(const Grid *grid) {
    return grid->cell_count > grid->column_count;
}

double grid_number(const Grid *grid, int cell) {
    const char *text = grid->cells[cell];
    if (cell < grid->column_count || grid->alignments[cell % grid->column_count] != ALIGN_RIGHT ||
        text[strspn(text, "+-.0123456789")])
        return NAN;
    char *end;
    double number = strtod(text, &end);
    return end > text && !*end ? number : NAN;
}

int *grid_measure(const Grid *grid) {
    int *widths = mem_new((size_t)grid->column_count, sizeof *widths);
    for (int i = 0; i < grid->cell_count; i++) {
        int width = text_width(grid->cells[i]);
        if (width > widths[i % grid->column_count])
            widths[i % grid->column_count] = width;
    }
    return widths;
}

/* Spaces are written only once text follows them, so that no line ends in any. */
static void write_row(const Grid *grid, char *const *cells, const int *widths, FILE *out) {
    int spaces = 0;
    for (int i = 0; i < grid->column_count; i++) {
        int slack = widths[i] - text_width(cells[i]);
        int before = grid->alignments[i] == ALIGN_RIGHT ? slack : 0;
        spaces += before;
        if (cells[i][0]) {
            fprintf(out, "%*s%s", spaces, "", cells[i]);
            spaces = 0;
        }
        spaces += slack - before + GAP;
    }
    fputc('\n', out);
}

void grid_write(const Grid *grid, FILE *out) {
    int *widths = grid_measure(grid);
    for (int i = 0; i + grid->column_count <= grid->cell_count; i += grid->column_count)
        write_row(grid, grid->cells + i, widths, out);
    free(widths);
}

void grid_free(Grid *grid) {
    for (int i = 0; i < grid->cell_count; i++)
        free(grid->cells[i]);
    free(grid->cells);
    free(grid->links);
    free(grid->alignments);
    *grid = (Grid){0};
}
