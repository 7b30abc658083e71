#include "config/roster/layout.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <strings.h>

#include "arbiter/support/texts.h"
#include "config/spelling.h"

enum { HEADERLESS_WIDTH = 3, MAX_TITLE_ROWS = 3, ROWS_TO_COMPARE = 50 };

static const char *first_cell(const SheetRow *row) {
    return sheet_cell(row, row->first);
}

static bool has_details(const SheetRow *row) {
    return row->count > row->first + 1;
}

static bool has_cell(const SheetRow *row, bool test(const char *)) {
    for (int i = 0; i < row->count; i++)
        if (test(sheet_cell(row, i)))
            return true;
    return false;
}

/* How many columns the row names, or 0 if it is no header. Ho, Ten and No Name are also what people
 * are called, so it takes more than one of those. "Players:" says nothing of the columns. */
static int count_headings(const SheetRow *row, bool is_top) {
    int count = 0;
    bool has_name = false, has_whole_name = false, is_loose;
    bool may_be_person = has_cell(row, cell_is_number);
    for (int i = 0; i < row->count; i++) {
        const char *cell = sheet_cell(row, i);
        RosterColumnKind kind = cell_heading(cell, &is_loose);
        if (kind == COLUMN_KINDS || (is_loose && may_be_person) ||
            (row->width == 1 && cell[strlen(cell) - 1] == ':'))
            continue;
        count++;
        has_name |= kind <= COLUMN_FULL_NAME;
        has_whole_name |= kind == COLUMN_FULL_NAME
                              ? (!is_loose || is_top) && !cell_is_lookalike(cell)
                              : kind == COLUMN_NAME && strcasecmp(cell, "ten") != 0;
    }
    return has_whole_name || (has_name && count > 1) ? count : 0;
}

/* What seemed the header may be a title, such as "Players", or the upper row of two. Otherwise a
 * later one heads a second page or list, and the people above it count. */
static void find_header(RosterLayout *layout) {
    const SheetRow *rows = layout->sheet.rows;
    for (int i = 0; i < layout->sheet.count && i < SHEET_HEAD_ROWS; i++) {
        int count = count_headings(&rows[i], i == 0);
        if (count && count >= layout->headings &&
            (!layout->headings || i == layout->first_row ||
             (layout->headings == 1 &&
              !spelling_match(first_cell(&rows[layout->first_row - 1]), first_cell(&rows[i]))))) {
            layout->first_row = i + 1;
            layout->width = rows[i].width;
            layout->headings = count;
        }
    }
}

/* The most headings win; then a separator that stands between texts; then the most rows with it. */
static int merit_of(const RosterLayout *layout) {
    int rows = 0;
    bool parts_texts = false;
    for (int i = 0; i < layout->sheet.count; i++) {
        rows += layout->sheet.rows[i].width > 1;
        parts_texts |= has_details(&layout->sheet.rows[i]);
    }
    return (2 * layout->headings + parts_texts) * 2 * DRAFT_MAX_PLAYERS + rows;
}

/* A tie goes to the earlier. Bars, as in Markdown or "VN|An", separate only under a header. */
static RosterLayout split_best(const char *text, const char *separators) {
    RosterLayout best = {0};
    for (const char *at = separators; *at; at++) {
        RosterLayout next = {.sheet = sheet_split(text, *at)};
        find_header(&next);
        bool is_better = at == separators ||
                         (merit_of(&next) > merit_of(&best) && (*at != '|' || next.width > 1));
        sheet_free(is_better ? &best.sheet : &next.sheet);
        best = is_better ? next : best;
    }
    return best;
}

static bool refuse_rivals(const SheetRow *header, int one, int other, Error *error) {
    return error_set(error, ERROR_INPUT, "columns-alike",
                     ARG_EXCERPT("one", sheet_cell(header, one)),
                     ARG_EXCERPT("other", sheet_cell(header, other)));
}

/* Takes the plain headings or the loose ones, for what has no column yet. The parts of a name stand
 * in for each other. */
static bool take_headings(const SheetRow *header, bool loose, int *columns, Error *error) {
    bool is_found[COLUMN_KINDS + 1] = {[COLUMN_KINDS] = true}, is_loose;
    for (int kind = 0; kind < COLUMN_KINDS; kind++)
        is_found[kind > COLUMN_FULL_NAME ? kind : COLUMN_FULL_NAME] |= columns[kind] >= 0;
    for (int i = 0; i < header->count; i++) {
        RosterColumnKind kind = cell_heading(sheet_cell(header, i), &is_loose);
        if (is_loose != loose || is_found[kind > COLUMN_FULL_NAME ? kind : COLUMN_FULL_NAME])
            continue;
        if (columns[kind] < 0)
            columns[kind] = i;
        else if (kind < COLUMN_ID) /* a FIDE ID may well stand beside a Member ID */
            return refuse_rivals(header, columns[kind], i, error);
    }
    return true;
}

static bool read_header(RosterLayout *layout, int *line, Error *error) {
    int above = layout->first_row - 1, *columns = layout->columns;
    const SheetRow *header = &layout->sheet.rows[above];
    *line = header->line;
    /* One word, far down a list of names, must not turn all above it into a title. */
    if (above > MAX_TITLE_ROWS && !has_details(header))
        return error_set(error, ERROR_INPUT, "header-or-player", ARG_NUMBER("count", above));
    if (!take_headings(header, false, columns, error) ||
        !take_headings(header, true, columns, error))
        return false;
    if (columns[COLUMN_RATING] >= 0)
        columns[COLUMN_INTERNATIONAL_RATING] = columns[COLUMN_NATIONAL_RATING] = -1;
    int parts = (columns[COLUMN_LEADING_NAME] >= 0) + (columns[COLUMN_TRAILING_NAME] >= 0);
    if (parts == 2 && columns[COLUMN_FULL_NAME] < 0) {
        columns[COLUMN_FULL_NAME] = columns[COLUMN_NAME];
        columns[COLUMN_NAME] = -1;
    }
    return parts || columns[COLUMN_FULL_NAME] < 0 || columns[COLUMN_NAME] < 0 ||
           refuse_rivals(header, columns[COLUMN_FULL_NAME], columns[COLUMN_NAME], error);
}

static bool has_digit(const char *cell) {
    return strpbrk(cell, "0123456789") != NULL;
}

/* What most rows have, as in "Cup team 1" and "Cup team 2", is no sign of a title. */
static bool is_rare_below(const Sheet *sheet, int index, bool sign(const char *)) {
    int rows = 0, alike = 0;
    for (int i = index + 1; i < sheet->count && rows < ROWS_TO_COMPARE; i++, rows++)
        alike += sign(first_cell(&sheet->rows[i]));
    return 2 * alike < rows;
}

typedef enum { ROW_PERSON, ROW_TITLE, ROW_EITHER } RowKind;

static RowKind judge_top_row(const Sheet *sheet, int index) {
    const SheetRow *row = &sheet->rows[index];
    const char *cell = first_cell(row);
    bool details_below = false, is_worded = cell_is_title(cell);
    for (int i = index + 1; i < sheet->count; i++)
        details_below |= has_details(&sheet->rows[i]);
    bool is_dated = fnmatch("* 20[0-9][0-9]?([!0-9]*)", cell, FNM_EXTMATCH) == 0 &&
                    is_rare_below(sheet, index, has_digit);
    bool is_title = is_worded ? is_rare_below(sheet, index, cell_is_title)
                              : is_dated && (index > 0 || row[1].line > row->line + 1);
    if (is_title && index < MAX_TITLE_ROWS && !(has_details(row) && details_below))
        return ROW_TITLE;
    bool is_doubtful = has_details(row) ? is_worded && is_title : details_below || is_dated;
    return is_doubtful ? ROW_EITHER : ROW_PERSON;
}

/* The "- " or "3. " before a name, or all of a cell "3" that a name follows. */
static size_t mark_length(const SheetRow *row, int number) {
    static const char *const bullets[] = {"- ", "* ", "+ ", "• ", "– ", NULL};
    const char *cell = first_cell(row);
    char *end;
    if (!isdigit((unsigned char)*cell) || strtol(cell, &end, 10) != number)
        return texts_prefix_length(bullets, cell);
    bool has_stop = *end && strchr(".)/", *end);
    const char *rest = end + has_stop + strspn(end + has_stop, " ");
    const char *name = *rest ? rest : sheet_cell(row, row->first + 1);
    return (has_stop || !*rest) && *name && !cell_is_number(name) ? (size_t)(rest - cell) : 0;
}

/* Only if every row has a mark, and the numbers count up from 1. */
static bool remove_numbering(SheetRow *rows, int count) {
    for (int i = 0; i < count; i++)
        if (!mark_length(&rows[i], i + 1))
            return false;
    for (int i = 0; i < count; i++) {
        char *cell = rows[i].cells[rows[i].first], *rest = cell + mark_length(&rows[i], i + 1);
        memmove(cell, rest, strlen(rest) + 1);
        rows[i].first += !*cell;
    }
    return count > 0;
}

static bool heads_ratings(const char *cell) {
    RosterColumnKind kind = cell_heading(cell, &(bool){false});
    return kind == COLUMN_RATING || kind == COLUMN_INTERNATIONAL_RATING ||
           kind == COLUMN_NATIONAL_RATING;
}

static bool assume_columns(RosterLayout *layout, int *line, Error *error) {
    Sheet *sheet = &layout->sheet;
    /* "Pupil, Rating" would otherwise be refused for a rating of "Rating". */
    for (int i = 0; i < sheet->count && i < SHEET_HEAD_ROWS; i++) {
        const SheetRow *row = &sheet->rows[i];
        *line = row->line;
        if (row->count > 1 && !has_cell(row, cell_is_number) && has_cell(row, heads_ratings))
            return error_set(error, ERROR_INPUT, "header-lacks-names");
    }
    RowKind kind;
    while ((kind = judge_top_row(sheet, layout->first_row)) == ROW_TITLE)
        layout->first_row++;
    SheetRow *people = &sheet->rows[layout->first_row];
    *line = people->line;
    if (kind == ROW_EITHER)
        return error_set(error, ERROR_INPUT, "title-or-player");
    int count = sheet->count - layout->first_row, indent = SHEET_MAX_COLUMNS;
    layout->was_numbered = remove_numbering(people, count);
    for (int i = 0; i < count; i++)
        indent = people[i].first < indent ? people[i].first : indent;
    layout->width = indent + HEADERLESS_WIDTH;
    for (int column = 0; column < HEADERLESS_WIDTH; column++)
        layout->columns[COLUMN_FULL_NAME + column] = indent + column;
    return true;
}

bool layout_find(const char *text, const char *separators, RosterLayout *layout, int *line,
                 Error *error) {
    *layout = split_best(text, separators);
    for (int kind = 0; kind < COLUMN_KINDS; kind++)
        layout->columns[kind] = -1;
    if (layout->sheet.fault.kind) {
        *line = layout->sheet.fault_line;
        *error = layout->sheet.fault;
        return false;
    }
    return !layout->sheet.count ||
           (layout->headings ? read_header : assume_columns)(layout, line, error);
}
