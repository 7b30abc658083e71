#include "config/roster/numbering.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"

static size_t bullet_length(const char *cell) {
    static const char *const bullets[] = {"- ", "* ", "+ ", "• ", "– ", NULL};
    return texts_prefix_length(bullets, cell);
}

/* The "3. " of "3. An", or all of a cell "3" that a name follows. */
static size_t number_length(const SheetRow *row, int number) {
    const char *cell = sheet_first_cell(row);
    char *end;
    if (!isdigit((unsigned char)*cell) || strtol(cell, &end, 10) != number)
        return 0;
    bool has_stop = *end && strchr(".)/", *end);
    const char *name = end + has_stop + strspn(end + has_stop, " ");
    if (*name && !has_stop)
        return 0;
    const char *next = *name ? name : sheet_cell(row, sheet_indent(row) + 1);
    return *next && !sheet_cell_is_number(next) ? (size_t)(name - cell) : 0;
}

static size_t mark_length(const SheetRow *row, int number) {
    return bullet_length(sheet_first_cell(row)) + number_length(row, number);
}

static void remove_mark(SheetRow *row, size_t length) {
    char **cell = &row->cells[sheet_indent(row)];
    char *rest = (*cell)[length] ? mem_text(*cell + length) : NULL;
    free(*cell);
    *cell = rest;
}

void roster_remove_numbering(Sheet *sheet, int first_row) {
    for (int i = first_row; i < sheet->count; i++)
        if (!mark_length(&sheet->rows[i], i - first_row + 1))
            return;
    for (int i = first_row; i < sheet->count; i++)
        remove_mark(&sheet->rows[i], mark_length(&sheet->rows[i], i - first_row + 1));
}
