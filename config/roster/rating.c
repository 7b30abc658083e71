#include "config/roster/rating.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "config/spelling.h"

#define DIGITS "0123456789"

enum { MAX_RATING = 9999, MAX_DIGITS = 4, GROUP_DIGITS = 3, LEAST_WITH_FRACTION = 100 };

bool roster_cell_is_blank(const char *cell) {
    static const char *const blanks[] = {"", "-", "--", "–", "—", "n/a", "#n/a", "none", "unrated"};
    for (int i = 0; i < COUNT_OF(blanks); i++)
        if (spelling_match(cell, blanks[i]))
            return true;
    return false;
}

/* These may be a club's name, but no rating. */
static bool means_unrated(const char *cell) {
    static const char *const words[] = {"?", "na", "nan", "null", "unr", NULL};
    return names_find(words, cell) >= 0 || roster_cell_is_blank(cell);
}

static const char *read_digits(const char *at, size_t count, int *number) {
    for (; count; count--)
        *number = *number * 10 + (*at++ - '0');
    return at;
}

static const char *skip_thousands_mark(const char *at) {
    if (strncmp(at, "’", strlen("’")) == 0)
        return at + strlen("’");
    return *at && strchr(",.'", *at) ? at + 1 : spelling_skip_space(at);
}

/* No rating is 1.85 or 185,000, so such a number has been mangled, and is not guessed at. */
static bool read_fraction(const char *at, int *rating) {
    size_t digits = strspn(at, DIGITS);
    if (!digits || at[digits] || *rating < (digits == GROUP_DIGITS ? 1000 : 0))
        return false;
    if (at[strspn(at, "0")] && *rating < LEAST_WITH_FRACTION)
        return false;
    *rating += *at >= '5';
    return *rating <= MAX_RATING;
}

/* As in 1.85E+03, from a column that was too narrow or had the wrong format. */
static bool read_scientific(const char *cell, int *rating) {
    char *copy = mem_text(cell), *comma = strchr(copy, ','), *end;
    if (comma)
        *comma = '.';
    double number = strtod(copy, &end);
    bool is_rating = !*end && number >= 1 && number <= MAX_RATING;
    free(copy);
    *rating = is_rating ? (int)lround(number) : 0;
    return is_rating;
}

bool roster_read_rating(const char *cell, int *rating) {
    *rating = 0;
    size_t digits = strspn(cell, DIGITS);
    if (!digits || digits > MAX_DIGITS)
        return means_unrated(cell);
    if (digits == 1 && strcasestr(cell, "e+"))
        return read_scientific(cell, rating);
    const char *at = read_digits(cell, digits, rating);
    const char *group = skip_thousands_mark(at);
    if (digits == 1 && *rating && strspn(group, DIGITS) == GROUP_DIGITS)
        at = read_digits(group, GROUP_DIGITS, rating);
    return !*at || ((*at == '.' || *at == ',') && read_fraction(at + 1, rating));
}
