#include "config/roster/title.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/text.h"

enum { ROWS_TO_COMPARE = 50, YEAR_DIGITS = 4 };

typedef bool Sign(const char *cell);

/* Without case or accents, each word between blanks, and ^ before the first. */
static char *words_of(const char *cell) {
    char *folded = text_fold(cell);
    char *words = mem_format("^ %s ", folded ? folded : "");
    for (char *at = words + 1; *at; at++)
        if (isascii(*at) && ispunct(*at))
            *at = ' ';
    free(folded);
    return words;
}

static bool reads_as_title(const char *cell) {
    static const char *const phrases[] = {
        " tournament ", " championship ", " cup ",          " league ",     " roster ",
        " players ",    " participants ", " entrants ",     " entries ",    " list of ",
        " entry list ", " player list ",  " registration ", " attendance ", " report ",
        " exported ",   " danh sach ",    "^ giai ",        "^ cau lac bo "};
    char *words = words_of(cell);
    bool found = *cell == '#' || cell[strlen(cell) - 1] == ':';
    for (int i = 0; !found && i < COUNT_OF(phrases); i++)
        found = strstr(words, phrases[i]) != NULL;
    free(words);
    return found;
}

static bool has_digit(const char *cell) {
    return strpbrk(cell, "0123456789") != NULL;
}

static bool has_year(const char *cell) {
    for (const char *at = strstr(cell, " 20"); at; at = strstr(at + 1, " 20"))
        if (strspn(at + 1, "0123456789") == YEAR_DIGITS)
            return true;
    return false;
}

/* What most rows have, as in "Cup team 1" and "Cup team 2", is no sign of a title. */
static bool is_common_below(const Sheet *sheet, int index, Sign *sign) {
    int rows = 0, alike = 0;
    for (int i = index + 1; i < sheet->count && rows < ROWS_TO_COMPARE; i++, rows++)
        alike += sign(sheet_first_cell(&sheet->rows[i]));
    return 2 * alike >= rows;
}

static bool has_details_below(const Sheet *sheet, int index) {
    for (int i = index + 1; i < sheet->count; i++)
        if (sheet_has_details(&sheet->rows[i]))
            return true;
    return false;
}

static bool is_dated(const Sheet *sheet, int index) {
    return has_year(sheet_first_cell(&sheet->rows[index])) &&
           !is_common_below(sheet, index, has_digit);
}

static bool is_title(const Sheet *sheet, int index) {
    const SheetRow *row = &sheet->rows[index];
    if (index + 1 == sheet->count || (sheet_has_details(row) && has_details_below(sheet, index)))
        return false;
    if (reads_as_title(sheet_first_cell(row)))
        return !is_common_below(sheet, index, reads_as_title);
    return is_dated(sheet, index) && (index > 0 || row[1].line > row->line + 1);
}

static bool is_doubtful(const Sheet *sheet, int index) {
    const SheetRow *row = &sheet->rows[index];
    if (sheet_has_details(row))
        return reads_as_title(sheet_first_cell(row)) &&
               !is_common_below(sheet, index, reads_as_title);
    return has_details_below(sheet, index) || is_dated(sheet, index);
}

bool roster_count_title_rows(const Sheet *sheet, int *count, Error *error) {
    *count = 0;
    while (*count < sheet->count && *count < ROSTER_MAX_TITLE_ROWS && is_title(sheet, *count))
        ++*count;
    return *count == sheet->count || !is_doubtful(sheet, *count) ||
           error_input(error, "this line may be a title, or a player; add the header "
                              "name,rating,club above the first player");
}
