#include "config/roster/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "config/spelling.h"

#define CODE_FENCE "```" /* around a list that was copied from a chat */

typedef struct {
    Sheet sheet;
    const char *at;
    int line;
    char separator;
    Buffer cell;
} Splitter;

static void fail(Splitter *splitter, int line, const char *fault) {
    splitter->sheet.fault = fault;
    splitter->sheet.fault_line = line;
}

static bool ends_cell(const Splitter *splitter) {
    return !*splitter->at || *splitter->at == '\n' || *splitter->at == splitter->separator;
}

static void read_quoted(Splitter *splitter) {
    int first_line = splitter->line;
    const char *at = splitter->at + 1;
    for (; *at && (*at != '"' || at[1] == '"'); at++) {
        at += *at == '"';
        splitter->line += *at == '\n';
        buffer_add_char(&splitter->cell, *at);
    }
    splitter->at = *at ? at + 1 + strspn(at + 1, " ") : at;
    if (!*at)
        fail(splitter, first_line, "a quote opens here and is never closed");
    else if (!ends_cell(splitter))
        fail(splitter, first_line,
             "text follows a closing quote; put the whole cell in quotes, and double those in it");
}

/* Other quotes than CSV's own count only around a whole cell, since names have them too. */
static bool read_typeset(Splitter *splitter) {
    const char *start = splitter->at, *after = marks_after_quotation(start);
    splitter->at = after ? after + strspn(after, " ") : start;
    if (!after || !ends_cell(splitter)) {
        splitter->at = start;
        return false;
    }
    const char *inside = start + marks_quote_length(start);
    buffer_add_bytes(&splitter->cell, inside, (size_t)(marks_closing_quote(start) - inside));
    return true;
}

static size_t invisible_length(const char *text) {
    static const char *const marks[] = {"\u200b", "\u200e", "\u200f", "\ufeff", NULL};
    return texts_prefix_length(marks, text);
}

/* A spreadsheet shows neither a doubled space nor the marks that come with text from the web, so
 * they must not make a second person of one name. Null if nothing is left. */
static char *as_shown(const char *text) {
    Buffer shown = {0};
    for (bool is_parted = false; *text;) {
        const char *next = spelling_skip_space(text);
        if (next > text || invisible_length(text)) {
            is_parted |= next > text;
            text = next + invisible_length(next);
            continue;
        }
        if (is_parted && shown.length)
            buffer_add_char(&shown, ' ');
        buffer_add_char(&shown, *text++);
        is_parted = false;
    }
    return shown.length ? buffer_take(&shown) : NULL;
}

static char *read_cell(Splitter *splitter) {
    buffer_clear(&splitter->cell);
    splitter->at += strspn(splitter->at, splitter->separator == '\t' ? " " : " \t");
    if (*splitter->at == '"')
        read_quoted(splitter);
    else if (!read_typeset(splitter))
        while (!ends_cell(splitter))
            buffer_add_char(&splitter->cell, *splitter->at++);
    return as_shown(buffer_text(&splitter->cell));
}

static void add_cell(Splitter *splitter, SheetRow *row, char *text) {
    row->width++;
    if (!text)
        return;
    if (row->width > SHEET_MAX_COLUMNS) {
        fail(splitter, row->line, "too many columns; the limit is 256");
        free(text);
        return;
    }
    for (; row->count < row->width; row->count++)
        row->cells = (char **)mem_append((void *)row->cells, row->count, sizeof *row->cells);
    row->cells[row->count - 1] = text;
}

static void read_row(Splitter *splitter) {
    Sheet *sheet = &splitter->sheet;
    SheetRow row = {.line = splitter->line};
    if (strncmp(splitter->at, CODE_FENCE, strlen(CODE_FENCE)) == 0)
        splitter->at = strchrnul(splitter->at, '\n');
    for (bool goes_on = true; goes_on && !sheet->fault;) {
        add_cell(splitter, &row, read_cell(splitter));
        goes_on = *splitter->at == splitter->separator;
        splitter->at += *splitter->at != '\0';
    }
    splitter->line++;
    if (!row.count)
        return;
    sheet->rows = mem_append(sheet->rows, sheet->count, sizeof *sheet->rows);
    sheet->rows[sheet->count++] = row;
    if (sheet->count > DRAFT_MAX_PLAYERS + SHEET_HEAD_ROWS)
        fail(splitter, row.line, "too many players; the limit is 5000");
}

Sheet sheet_split(const char *text, int line, char separator) {
    Splitter splitter = {.at = text, .line = line, .separator = separator};
    while (*splitter.at && !splitter.sheet.fault)
        read_row(&splitter);
    buffer_free(&splitter.cell);
    return splitter.sheet;
}

void sheet_free(Sheet *sheet) {
    for (int i = 0; i < sheet->count; i++) {
        for (int column = 0; column < sheet->rows[i].count; column++)
            free(sheet->rows[i].cells[column]);
        free((void *)sheet->rows[i].cells);
    }
    free(sheet->rows);
    *sheet = (Sheet){0};
}

const char *sheet_cell(const SheetRow *row, int column) {
    return column >= 0 && column < row->count && row->cells[column] ? row->cells[column] : "";
}

bool sheet_cell_is_number(const char *cell) {
    return *cell && !cell[strspn(cell, "0123456789.,")];
}

int sheet_indent(const SheetRow *row) {
    int empty = 0;
    while (!row->cells[empty])
        empty++;
    return empty;
}

const char *sheet_first_cell(const SheetRow *row) {
    return row->cells[sheet_indent(row)];
}

bool sheet_has_details(const SheetRow *row) {
    return row->count > sheet_indent(row) + 1;
}
