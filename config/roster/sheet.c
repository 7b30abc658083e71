#include "config/roster/sheet.h"

#include <stdlib.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "config/spelling.h"

static bool ends_cell(const SheetReader *reader, const char *at) {
    return !*at || *at == '\n' || *at == reader->separator;
}

static void read_quoted(SheetReader *reader, Buffer *cell, Error *error) {
    const char *at = reader->at + 1;
    for (; *at && (*at != '"' || at[1] == '"'); at++) {
        at += *at == '"';
        reader->line += *at == '\n';
        buffer_add_char(cell, *at);
    }
    reader->at = *at ? at + 1 + strspn(at + 1, " ") : at;
    if (!*at || !ends_cell(reader, reader->at))
        error_set(error, ERROR_INPUT, *at ? "text-after-quote" : "quote-never-closed");
}

/* Other quotes than CSV's own count only around a whole cell, since names have them too. */
static void read_unquoted(SheetReader *reader, Buffer *cell) {
    const char *start = reader->at, *after = marks_after_quotation(start);
    if (after && ends_cell(reader, after + strspn(after, " "))) {
        const char *inside = start + marks_quote_length(start);
        buffer_add_bytes(cell, inside, (size_t)(marks_closing_quote(start) - inside));
        reader->at = after + strspn(after, " ");
    }
    while (!ends_cell(reader, reader->at))
        buffer_add_char(cell, *reader->at++);
}

/* A spreadsheet shows neither a doubled space nor the marks that come with text from the web, so
 * they must not make a second person of one name. Null if nothing is left. */
static char *as_shown(const char *text) {
    static const char *const invisible[] = {"\u200b", "\u200e", "\u200f", "\ufeff", NULL};
    Buffer shown = {0};
    for (bool is_parted = false; *text;) {
        const char *word = spelling_skip_space(text);
        is_parted |= word > text;
        text = word + texts_prefix_length(invisible, word);
        if (text > word || !*text)
            continue;
        buffer_add(&shown, is_parted && shown.length ? " " : "");
        buffer_add_char(&shown, *text++);
        is_parted = false;
    }
    return shown.length ? buffer_take(&shown) : NULL;
}

static void read_cell(SheetReader *reader, SheetRow *row, Error *error) {
    Buffer cell = {0};
    reader->cell_line = reader->line;
    reader->at += strspn(reader->at, reader->separator == '\t' ? " " : " \t");
    if (*reader->at == '"')
        read_quoted(reader, &cell, error);
    else
        read_unquoted(reader, &cell);
    char *text = as_shown(buffer_text(&cell));
    buffer_free(&cell);
    if (++row->width > SHEET_MAX_COLUMNS && text) {
        error_set(error, ERROR_INPUT, "too-many-columns", ARG_NUMBER("limit", SHEET_MAX_COLUMNS));
        free(text);
    } else if (text) {
        row->first = row->count ? row->first : row->width - 1;
        for (; row->count < row->width; row->count++)
            row->cells = (char **)mem_append((void *)row->cells, row->count, sizeof *row->cells);
        row->cells[row->count - 1] = text;
    }
}

static SheetRow split_row(SheetReader *reader, Error *error) {
    SheetRow row = {.line = reader->line};
    for (bool goes_on = true; goes_on && !error->kind;) {
        read_cell(reader, &row, error);
        goes_on = *reader->at == reader->separator;
        reader->at += *reader->at != '\0';
    }
    reader->line++;
    return row;
}

Sheet sheet_split(const char *text, char separator) {
    Sheet sheet = {0};
    SheetReader reader = {.at = text, .line = 1, .separator = separator};
    while (*reader.at && !sheet.fault.kind) {
        SheetRow row = split_row(&reader, &sheet.fault);
        if (!row.count)
            continue;
        sheet.rows = mem_append(sheet.rows, sheet.count, sizeof *sheet.rows);
        sheet.rows[sheet.count++] = row;
        if (sheet.count > DRAFT_MAX_PLAYERS + SHEET_HEAD_ROWS)
            error_set(&sheet.fault, ERROR_INPUT, "too-many-players",
                      ARG_NUMBER("limit", DRAFT_MAX_PLAYERS));
    }
    sheet.fault_line = reader.cell_line;
    return sheet;
}

bool sheet_read_row(SheetReader *reader, SheetRow *row, Error *error) {
    const char *start = reader->at;
    error->kind = ERROR_NONE;
    *row = split_row(reader, error);
    if (!error->kind)
        return true;
    reader->at = strchrnul(start, '\n');
    reader->at += *reader->at != '\0';
    reader->line = row->line + 1;
    return false;
}

void sheet_row_free(SheetRow *row) {
    for (int column = 0; column < row->count; column++)
        free(row->cells[column]);
    free((void *)row->cells);
}

void sheet_free(Sheet *sheet) {
    for (int i = 0; i < sheet->count; i++)
        sheet_row_free(&sheet->rows[i]);
    free(sheet->rows);
}

const char *sheet_cell(const SheetRow *row, int column) {
    return column >= 0 && column < row->count && row->cells[column] ? row->cells[column] : "";
}
