#include "config/roster/filler.h"

#include <string.h>

#include "config/spelling.h"

enum { MAX_TOTAL_ROWS = 4 };

static bool has_only(const SheetRow *row, const char *characters) {
    for (int i = 0; i < row->count; i++) {
        const char *cell = sheet_cell(row, i);
        if (cell[strspn(cell, characters)])
            return false;
    }
    return true;
}

static bool is_only_numbered(const Layout *layout, const SheetRow *row) {
    for (int kind = 0; kind < COLUMN_KINDS; kind++)
        if (*sheet_cell(row, layout->columns[kind]))
            return false;
    return has_only(row, "0123456789.");
}

bool roster_row_is_empty(const Layout *layout, const SheetRow *row) {
    return is_only_numbered(layout, row) || has_only(row, "-:");
}

/* Only the foot has totals: further up, Total is somebody's nickname. */
static bool is_a_total(const Sheet *sheet, const SheetRow *row) {
    const SheetRow *end = sheet->rows + sheet->count;
    if (end - row > MAX_TOTAL_ROWS)
        return false;
    while (row < end && heading_is_total(sheet_first_cell(row)))
        row++;
    return row == end;
}

static bool repeats_header(const Layout *layout, const SheetRow *row) {
    const SheetRow *header = &layout->sheet.rows[layout->first_row - 1];
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        int column = layout->columns[kind];
        if (column >= 0 && !spelling_match(sheet_cell(row, column), sheet_cell(header, column)))
            return false;
    }
    return true;
}

const char *roster_filler_kind(const Layout *layout, const SheetRow *row) {
    if (is_a_total(&layout->sheet, row))
        return "taken-for-total";
    return layout->has_header && repeats_header(layout, row) ? "taken-for-repeated-header" : NULL;
}
