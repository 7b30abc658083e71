/* The standings, or another table, for a spreadsheet, as RFC 4180 has it. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "report/columns.h"
#include "report/phrases.h"
#include "report/printout.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* A leading tab or CR cannot hide one, since control characters are spelled out before this. */
static bool reads_as_formula(const char *text) {
    text += strspn(text, " ");
    return *text && strchr("=+-@", *text);
}

/* Semicolons are quoted too: they part the cells where the comma is the decimal mark. */
static void add_text(Buffer *out, const char *raw) {
    Buffer printable = {0};
    text_add_printable(&printable, raw, strlen(raw));
    const char *text = buffer_text(&printable);
    const char *quote = strpbrk(text, "\",;") ? "\"" : "";
    buffer_format(out, "%s%s", quote, reads_as_formula(text) ? "'" : "");
    for (const char *at = text; *at; at++) {
        if (*at == '"' || (*at == ';' && reads_as_formula(at + 1)))
            buffer_add(out, *at == '"' ? "\"\"" : ";'");
        else
            buffer_add_char(out, *at);
    }
    buffer_add(out, quote);
    buffer_free(&printable);
}

static void add_row(Buffer *out, const Columns *columns, const Report *report, int row) {
    buffer_add_number(out, row + 1);
    for (int i = 0; i < columns->count; i++) {
        Cell cell = column_cell(&columns->items[i], report, &report->standings[row]);
        buffer_add_char(out, ',');
        if (cell.text)
            add_text(out, cell.text);
        else if (isfinite(cell.number))
            buffer_format(out, NUMBER, cell.number);
    }
    buffer_add(out, "\r\n");
}

/* Excel takes a file for UTF-8 only by its byte order mark, which a plain reader makes part of the
 * first heading. So the mark is there only if it is needed, and that column only counts the rows.
 */
static void write_marked(Buffer *text, FILE *out) {
    fprintf(out, "%s%s", text_is_ascii(text->data) ? "" : BYTE_ORDER_MARK, text->data);
    buffer_free(text);
}

void report_render_csv(const Report *report, FILE *out) {
    Columns columns = standing_columns_all(report);
    Buffer text = {0};
    buffer_add(&text, "row");
    for (int i = 0; i < columns.count; i++)
        buffer_format(&text, ",%s", columns.items[i].key);
    buffer_add(&text, "\r\n");
    for (int row = 0; row < report->facts->entry_count; row++)
        add_row(&text, &columns, report, row);
    write_marked(&text, out);
}

void printout_render_csv(const Printout *printout, FILE *out) {
    const Grid *grid = &printout->tables->grid;
    Buffer text = {0};
    buffer_add(&text, "row");
    for (int i = 0; i < grid->cell_count; i++) {
        if (i && i % grid->column_count == 0)
            buffer_format(&text, "\r\n%d", i / grid->column_count);
        buffer_add_char(&text, ',');
        if (isfinite(grid_number(grid, i)))
            buffer_format(&text, NUMBER, grid_number(grid, i));
        else
            add_text(&text, grid->cells[i]);
    }
    buffer_add(&text, "\r\n");
    write_marked(&text, out);
}
