#include "config/roster_layout.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "config/roster_title.h"
#include "config/words.h"

enum { HEADERLESS_WIDTH = 3, LONGEST_HEADING = 200 };

/* As key_of() spells them. */
static const char *const headings[COLUMN_KINDS] = {
    [COLUMN_LEADING_NAME] = " firstname givenname forename first ho hođem hodem holot hovatenđem "
                            "hovatendem hovatenlot hovachulot ",
    [COLUMN_MIDDLE_NAME] = " middlename tenđem tendem tenlot ",
    [COLUMN_NAME] = " name names ten ",
    [COLUMN_TRAILING_NAME] = " lastname familyname surname last ",
    [COLUMN_FULL_NAME] = " fullname player players playername participant participants yourname "
                         "hoten hovaten kythu kithu tenkythu vanđongvien vđv nguoichoi ",
    [COLUMN_RATING] = " rating ratings elo rtg elorating currentrating playerrating heso hesoelo "
                      "điemelo ",
    [COLUMN_CLUB] = " club clubs team clubname teamname clubteam teamclub clubcity caulacbo clb "
                    "đonvi donvi đoi ",
};

/* Without case, accents, punctuation or a remark in brackets, and between blanks. */
static char *key_of(const char *heading) {
    char *folded = text_fold(heading);
    Buffer key = {0};
    buffer_add_char(&key, ' ');
    for (const char *at = folded; at && *at && *at != '('; at++)
        if (!isascii(*at) || isalnum(*at))
            buffer_add_char(&key, *at);
    buffer_add_char(&key, ' ');
    free(folded);
    return buffer_take(&key);
}

/* COLUMN_KINDS for a heading of no interest. */
static ColumnKind kind_of(const char *heading) {
    if (strlen(heading) > LONGEST_HEADING)
        return COLUMN_KINDS;
    char *key = key_of(heading);
    ColumnKind kind = 0;
    while (kind < COLUMN_KINDS && !strstr(headings[kind], key))
        kind++;
    free(key);
    return kind;
}

/* How many columns the row names, or 0 if it is no header. Ho and Ten are also people's names, so
 * it takes more than one of those to make the rows above into a title. */
static int count_headings(const Sheet *sheet, int index) {
    const SheetRow *row = &sheet->rows[index];
    int count = 0;
    bool has_name = false, has_whole_name = false;
    for (int i = 0; i < row->count; i++) {
        const char *cell = sheet_cell(row, i);
        ColumnKind kind = kind_of(cell);
        count += kind != COLUMN_KINDS;
        has_name |= kind <= COLUMN_FULL_NAME;
        has_whole_name |=
            kind == COLUMN_FULL_NAME || (kind == COLUMN_NAME && strcasecmp(cell, "ten") != 0);
    }
    return has_whole_name || (has_name && count > 1) ? count : 0;
}

typedef struct {
    Sheet sheet;
    int header, headings; /* the row that names the most columns, and how many; or 0 headings */
    int split_rows;       /* those in which the separator stands between texts */
    int padded_rows;      /* those in which it occurs at all */
} Attempt;

static Attempt attempt_with(const char *text, int line, char separator) {
    Attempt attempt = {.sheet = sheet_split(text, line, separator)};
    for (int i = 0; i < attempt.sheet.count; i++) {
        int count = i < SHEET_HEAD_ROWS ? count_headings(&attempt.sheet, i) : 0;
        if (count && count >= attempt.headings) {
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
 * tie goes to the rarer one. */
static Attempt best_attempt(const char *text) {
    Attempt best = attempt_with(text, 1, '\t');
    for (const char *separator = ";,"; *separator; separator++) {
        Attempt next = attempt_with(text, 1, *separator);
        bool is_better = beats(&next, &best);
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
        words_excerpt(a), a, words_excerpt(b), b);
}

static bool read_header(const SheetRow *header, int *columns, Error *error) {
    for (int i = 0; i < header->count; i++) {
        ColumnKind kind = kind_of(sheet_cell(header, i));
        if (kind == COLUMN_KINDS)
            continue;
        if (columns[kind] >= 0)
            return refuse_rivals(header, columns[kind], i, error);
        columns[kind] = i;
    }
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

static bool assume_columns(Layout *layout, int *line, Error *error) {
    const Sheet *sheet = &layout->sheet;
    if (!roster_count_title_rows(sheet, &layout->first_row, error)) {
        *line = sheet->rows[layout->first_row].line;
        return false;
    }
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
    return read_header(&sheet->rows[attempt.header], layout->columns, error);
}

static bool is_only_numbered(const Layout *layout, const SheetRow *row) {
    for (int kind = 0; kind < COLUMN_KINDS; kind++)
        if (*sheet_cell(row, layout->columns[kind]))
            return false;
    for (int i = 0; i < row->count; i++) {
        const char *cell = sheet_cell(row, i);
        if (cell[strspn(cell, "0123456789.")])
            return false;
    }
    return true;
}

static bool is_a_total(const SheetRow *row) {
    char *key = key_of(sheet_first_cell(row));
    bool found = strstr(" total totals grandtotal average tongcong tongso ", key) != NULL;
    free(key);
    return found;
}

bool layout_is_filler(const Layout *layout, const SheetRow *row) {
    bool is_last = row == &layout->sheet.rows[layout->sheet.count - 1];
    return is_only_numbered(layout, row) || (is_last && is_a_total(row));
}
