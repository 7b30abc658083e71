#include "config/roster/layout.h"

#include <string.h>
#include <strings.h>

#include "config/roster/numbering.h"
#include "config/roster/title.h"
#include "config/spelling.h"

enum { HEADERLESS_WIDTH = 3 };

static bool has_number(const SheetRow *row) {
    for (int i = 0; i < row->count; i++)
        if (sheet_cell_is_number(sheet_cell(row, i)))
            return true;
    return false;
}

/* As "Players:", which says nothing of the columns below it. */
static bool introduces_list(const SheetRow *row) {
    const char *cell = sheet_first_cell(row);
    return row->width == 1 && cell[strlen(cell) - 1] == ':';
}

/* How many columns the row names, or 0 if it is no header. Ho, Ten and No Name are also what people
 * are called, so it takes more than one of those to make the rows above into a title. */
static int count_headings(const Sheet *sheet, int index) {
    const SheetRow *row = &sheet->rows[index];
    if (introduces_list(row))
        return 0;
    int count = 0;
    bool has_name = false, has_whole_name = false, may_be_person = has_number(row);
    for (int i = 0; i < row->count; i++) {
        const char *cell = sheet_cell(row, i);
        Heading heading = heading_read(cell);
        if (heading.kind == COLUMN_KINDS || (heading.is_loose && may_be_person))
            continue;
        count++;
        has_name |= heading.kind <= COLUMN_FULL_NAME;
        has_whole_name |= (heading.kind == COLUMN_FULL_NAME && (!heading.is_loose || index == 0)) ||
                          (heading.kind == COLUMN_NAME && strcasecmp(cell, "ten") != 0);
    }
    return has_whole_name || (has_name && count > 1) ? count : 0;
}

typedef struct {
    Sheet sheet;
    int header, headings; /* its row, and how many columns that names; or 0 headings */
    int split_rows;       /* those in which the separator stands between texts */
    int padded_rows;      /* those in which it occurs at all */
} Attempt;

/* What seemed the header may be a title, such as "Players", or the upper row of two. Otherwise a
 * later one heads a second page or list, and the people above it count. */
static bool replaces_header(const Attempt *attempt, int index, int count) {
    if (!count || count < attempt->headings)
        return false;
    const SheetRow *rows = attempt->sheet.rows;
    return !attempt->headings || index == attempt->header + 1 ||
           (attempt->headings == 1 && !spelling_match(sheet_first_cell(&rows[attempt->header]),
                                                      sheet_first_cell(&rows[index])));
}

static Attempt attempt_with(const char *text, int line, char separator) {
    Attempt attempt = {.sheet = sheet_split(text, line, separator)};
    for (int i = 0; i < attempt.sheet.count; i++) {
        int count = i < SHEET_HEAD_ROWS ? count_headings(&attempt.sheet, i) : 0;
        if (replaces_header(&attempt, i, count)) {
            attempt.header = i;
            attempt.headings = count;
        }
        const SheetRow *row = &attempt.sheet.rows[i];
        attempt.split_rows += row->count > sheet_indent(row) + 1;
        attempt.padded_rows += row->width > 1;
    }
    return attempt;
}

static bool beats(const Attempt *one, const Attempt *other) {
    if (one->headings != other->headings)
        return one->headings > other->headings;
    if (one->split_rows && other->split_rows)
        return one->padded_rows > other->padded_rows;
    return one->split_rows || (!other->split_rows && one->padded_rows > other->padded_rows);
}

/* Names, clubs and numbers hold commas more often than semicolons, and those more than tabs, so a
 * tie goes to the rarer one. Bars, as in Markdown or "VN|An", separate only under a header. */
static Attempt best_attempt(const char *text) {
    Attempt best = attempt_with(text, 1, '\t');
    for (const char *separator = ";,|"; *separator; separator++) {
        Attempt next = attempt_with(text, 1, *separator);
        bool is_better =
            beats(&next, &best) &&
            (*separator != '|' || (next.headings && next.sheet.rows[next.header].width > 1));
        sheet_free(is_better ? &best.sheet : &next.sheet);
        best = is_better ? next : best;
    }
    return best;
}

/* Excel takes a first line such as "sep=;" for the separator. */
static Attempt split(const char *text) {
    const char *hint = text + (*text == '"');
    if (strncasecmp(hint, "sep=", 4) != 0 || !hint[4] || !strchr(",;\t|", hint[4]))
        return best_attempt(text);
    const char *end = strchrnul(text, '\n');
    return attempt_with(*end ? end + 1 : end, 2, hint[4]);
}

static bool refuse_rivals(const SheetRow *header, int one, int other, Error *error) {
    const char *a = sheet_cell(header, one), *b = sheet_cell(header, other);
    return error_input(
        error,
        "the columns \"%.*s\" and \"%.*s\" mean the same; rename the one that is not to be used",
        spelling_excerpt(a), a, spelling_excerpt(b), b);
}

/* The parts of a name stand in for each other. */
static bool is_found(const int *columns, ColumnKind kind) {
    for (int part = 0; kind <= COLUMN_FULL_NAME && part <= COLUMN_FULL_NAME; part++)
        if (columns[part] >= 0)
            return true;
    return columns[kind] >= 0;
}

/* Takes either the plain headings or the loose ones, for what has no column yet. */
static bool take_headings(const SheetRow *header, bool loose, int *columns, Error *error) {
    int before[COLUMN_KINDS];
    memcpy(before, columns, sizeof before);
    for (int i = 0; i < header->count; i++) {
        Heading heading = heading_read(sheet_cell(header, i));
        if (heading.kind == COLUMN_KINDS || heading.is_loose != loose ||
            is_found(before, heading.kind))
            continue;
        if (columns[heading.kind] >= 0)
            return refuse_rivals(header, columns[heading.kind], i, error);
        columns[heading.kind] = i;
    }
    return true;
}

static bool read_header(const SheetRow *header, int *columns, Error *error) {
    if (!take_headings(header, false, columns, error) ||
        !take_headings(header, true, columns, error))
        return false;
    if (columns[COLUMN_FULL_NAME] < 0 && columns[COLUMN_LEADING_NAME] >= 0 &&
        columns[COLUMN_TRAILING_NAME] >= 0) {
        columns[COLUMN_FULL_NAME] = columns[COLUMN_NAME];
        columns[COLUMN_NAME] = -1;
    }
    bool has_two_names = columns[COLUMN_FULL_NAME] >= 0 && columns[COLUMN_NAME] >= 0 &&
                         columns[COLUMN_LEADING_NAME] < 0 && columns[COLUMN_TRAILING_NAME] < 0;
    return !has_two_names ||
           refuse_rivals(header, columns[COLUMN_FULL_NAME], columns[COLUMN_NAME], error);
}

static bool has_rating_heading(const SheetRow *row) {
    for (int i = 0; i < row->count; i++)
        if (heading_read(sheet_cell(row, i)).kind == COLUMN_RATING)
            return true;
    return false;
}

/* "Pupil, Rating" would otherwise be refused for a rating of "Rating". */
static bool check_not_a_header(const Sheet *sheet, int *line, Error *error) {
    for (int index = 0; index < sheet->count && index < SHEET_HEAD_ROWS; index++) {
        const SheetRow *row = &sheet->rows[index];
        if (row->count > 1 && !has_number(row) && has_rating_heading(row)) {
            *line = row->line;
            return error_input(error, "this header has no column of names; call that column Name");
        }
    }
    return true;
}

/* One word, far down a list of names, must not turn all above it into a title. */
static bool check_header_is_sure(const Sheet *sheet, int index, Error *error) {
    return index <= ROSTER_MAX_TITLE_ROWS || sheet_has_details(&sheet->rows[index]) ||
           error_input(
               error,
               "this line may be the header, or a player; remove it, or the %d lines above it",
               index);
}

static bool assume_columns(Layout *layout, int *line, Error *error) {
    Sheet *sheet = &layout->sheet;
    if (!check_not_a_header(sheet, line, error))
        return false;
    if (!roster_count_title_rows(sheet, &layout->first_row, error)) {
        *line = sheet->rows[layout->first_row].line;
        return false;
    }
    roster_remove_numbering(sheet, layout->first_row);
    int indent = SHEET_MAX_COLUMNS;
    for (int i = layout->first_row; i < sheet->count; i++)
        if (sheet_indent(&sheet->rows[i]) < indent)
            indent = sheet_indent(&sheet->rows[i]);
    layout->width = indent + HEADERLESS_WIDTH;
    for (int column = 0; column < HEADERLESS_WIDTH; column++)
        layout->columns[COLUMN_FULL_NAME + column] = indent + column;
    return true;
}

bool layout_find(const char *text, Layout *layout, int *line, Error *error) {
    Attempt attempt = split(text);
    *layout = (Layout){.sheet = attempt.sheet, .has_header = attempt.headings > 0};
    const Sheet *sheet = &layout->sheet;
    for (int kind = 0; kind < COLUMN_KINDS; kind++)
        layout->columns[kind] = -1;
    *line = sheet->fault ? sheet->fault_line : sheet->count ? sheet->rows[attempt.header].line : 1;
    if (sheet->fault)
        return error_input(error, "%s", sheet->fault);
    if (!layout->has_header)
        return assume_columns(layout, line, error);
    layout->first_row = attempt.header + 1;
    layout->width = sheet->rows[attempt.header].width;
    return check_header_is_sure(sheet, attempt.header, error) &&
           read_header(&sheet->rows[attempt.header], layout->columns, error);
}
