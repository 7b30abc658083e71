#include "config/roster/sheet.h"

#include <stdlib.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "config/spelling.h"

typedef struct {
    const char *at;
    int line;
    char separator;
    Error *fault;
    int fault_line; /* on which the last cell began */
} Splitter;

static bool ends_cell(const Splitter *splitter, const char *at) {
    return !*at || *at == '\n' || *at == splitter->separator;
}

static void read_quoted(Splitter *splitter, Buffer *cell) {
    const char *at = splitter->at + 1;
    for (; *at && (*at != '"' || at[1] == '"'); at++) {
        at += *at == '"';
        splitter->line += *at == '\n';
        buffer_add_char(cell, *at);
    }
    splitter->at = *at ? at + 1 + strspn(at + 1, " ") : at;
    if (!*at || !ends_cell(splitter, splitter->at))
        error_set(splitter->fault, ERROR_INPUT, *at ? "text-after-quote" : "quote-never-closed");
}

/* Other quotes than CSV's own count only around a whole cell, since names have them too. */
static void read_unquoted(Splitter *splitter, Buffer *cell) {
    const char *start = splitter->at, *after = marks_after_quotation(start);
    if (after && ends_cell(splitter, after + strspn(after, " "))) {
        const char *inside = start + marks_quote_length(start);
        buffer_add_bytes(cell, inside, (size_t)(marks_closing_quote(start) - inside));
        splitter->at = after + strspn(after, " ");
    }
    while (!ends_cell(splitter, splitter->at))
        buffer_add_char(cell, *splitter->at++);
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

static void read_cell(Splitter *splitter, SheetRow *row) {
    Buffer cell = {0};
    splitter->fault_line = splitter->line;
    splitter->at += strspn(splitter->at, splitter->separator == '\t' ? " " : " \t");
    (*splitter->at == '"' ? read_quoted : read_unquoted)(splitter, &cell);
    char *text = as_shown(buffer_text(&cell));
    buffer_free(&cell);
    if (++row->width > SHEET_MAX_COLUMNS && text) {
        error_set(splitter->fault, ERROR_INPUT, "too-many-columns",
                  ARG_NUMBER("limit", SHEET_MAX_COLUMNS));
        free(text);
    } else if (text) {
        row->first = row->count ? row->first : row->width - 1;
        for (; row->count < row->width; row->count++)
            row->cells = (char **)mem_append((void *)row->cells, row->count, sizeof *row->cells);
        row->cells[row->count - 1] = text;
    }
}

static SheetRow split_row(Splitter *splitter) {
    SheetRow row = {.line = splitter->line};
    for (bool goes_on = true; goes_on && !splitter->fault->kind;) {
        read_cell(splitter, &row);
        goes_on = *splitter->at == splitter->separator;
        splitter->at += *splitter->at != '\0';
    }
    splitter->line++;
    return row;
}

Sheet sheet_split(const char *text, char separator) {
    Sheet sheet = {0};
    Splitter splitter = {.at = text, .line = 1, .separator = separator, .fault = &sheet.fault};
    while (*splitter.at && !sheet.fault.kind) {
        SheetRow row = split_row(&splitter);
        if (!row.count)
            continue;
        sheet.rows = mem_append(sheet.rows, sheet.count, sizeof *sheet.rows);
        sheet.rows[sheet.count++] = row;
        if (sheet.count > DRAFT_MAX_PLAYERS + SHEET_HEAD_ROWS)
            error_set(&sheet.fault, ERROR_INPUT, "too-many-players",
                      ARG_NUMBER("limit", DRAFT_MAX_PLAYERS));
    }
    sheet.fault_line = splitter.fault_line;
    return sheet;
}

bool sheet_read_row(SheetReader *reader, SheetRow *row, Error *error) {
    Splitter splitter = {reader->at, reader->line, reader->separator, error, 0};
    error->kind = ERROR_NONE;
    *row = split_row(&splitter);
    if (error->kind) {
        splitter.at = strchrnul(reader->at, '\n');
        splitter.at += *splitter.at != '\0';
        splitter.line = reader->line + 1;
    }
    reader->at = splitter.at;
    reader->line = splitter.line;
    return !error->kind;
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
