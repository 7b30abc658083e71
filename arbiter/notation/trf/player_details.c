#include "arbiter/notation/trf/player_details.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/trf/cell.h"
#include "arbiter/support/memory.h"

enum { SEX_COLUMN = 9, YEAR_DIGITS = 4 };

/* Counted from the rating, since a long name may have moved that. */
static const struct {
    int start, width;
} columns[DETAIL_KINDS] = {
    [DETAIL_COUNTRY] = {5, 3}, [DETAIL_ID] = {9, 11}, [DETAIL_BORN] = {21, 10}};

/* Swiss-Manager writes 0 for a player without an id. */
static bool is_zero(const char *text) {
    return !text[strspn(text, "0")];
}

/* A decimal mark could be taken for that of the points, by which the columns are found. */
bool trf_detail_fits(DetailKind kind, const char *value) {
    for (const char *at = value; at && *at; at++)
        if (*at <= ' ' || *at > '~' || strchr(".,", *at))
            return false;
    return value && !is_zero(value) && strlen(value) <= (size_t)columns[kind].width;
}

char trf_sex_letter(char *const details[DETAIL_KINDS]) {
    const char *sex = details[DETAIL_SEX];
    return (char)(!sex ? ' ' : *sex == 'F' ? 'w' : 'm');
}

/* Only the year is taken from one such as 2014/00/00, or 03/04/2014. */
static Date birth_in(const char *text) {
    Date date;
    if (date_read(text, DAY_ORDER_UNKNOWN, &date) == DATE_VALID)
        return date;
    for (; *text; text++)
        if (strspn(text, "0123456789") == YEAR_DIGITS)
            return date_make((int)strtol(text, NULL, 10), 1, 1) / 10000 * 10000;
    return 0;
}

static const char *if_it_fits(DetailKind kind, char *const details[DETAIL_KINDS]) {
    return trf_detail_fits(kind, details[kind]) ? details[kind] : "";
}

void trf_write_player_details(char *const details[DETAIL_KINDS], Buffer *out) {
    Date born = details[DETAIL_BORN] ? birth_in(details[DETAIL_BORN]) : 0;
    DateText text = date_text_with(born, '/');
    buffer_format(out, " %-*s %*s %-*s ", columns[DETAIL_COUNTRY].width,
                  if_it_fits(DETAIL_COUNTRY, details), columns[DETAIL_ID].width,
                  if_it_fits(DETAIL_ID, details), columns[DETAIL_BORN].width,
                  born ? text.text : "");
}

/* Null if it is blank or zero. */
static char *read_column(const char *rating, DetailKind kind) {
    char *text = trf_read_text(trf_skip(rating, columns[kind].start), columns[kind].width);
    if (!text || !is_zero(text))
        return text;
    free(text);
    return NULL;
}

void trf_read_player_details(const char *line, const char *rating, char *details[DETAIL_KINDS]) {
    int sex = tolower((unsigned char)*trf_skip(line, SEX_COLUMN));
    details[DETAIL_SEX] = mem_text(sex == 'm' ? "M" : sex == 'w' || sex == 'f' ? "F" : NULL);
    details[DETAIL_COUNTRY] = read_column(rating, DETAIL_COUNTRY);
    details[DETAIL_ID] = read_column(rating, DETAIL_ID);
    char *text = read_column(rating, DETAIL_BORN);
    Date born = text ? birth_in(text) : 0;
    details[DETAIL_BORN] = born ? mem_text(date_text(born).text) : NULL;
    free(text);
}
