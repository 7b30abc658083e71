#include "arbiter/notation/trf/line.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/trf/cell.h"
#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"

/* The decimal mark in a player's points, which shows where the later columns are. */
enum { MARK_COLUMN = 82, POINTS_DIGITS = 2 };

static const char *skip(const char *text, int characters) {
    for (; *text && characters > 0; characters--)
        text += trf_character_length(text);
    return text;
}

/* U+0300 to U+036F, which decomposed Vietnamese is full of. */
static bool is_accent(const char *text) {
    return *text == '\xCC' || (*text == '\xCD' && (unsigned char)text[1] < 0xB0);
}

static int count_characters(const char *at, const char *end, bool with_accents) {
    int count = 0;
    for (; at < end; at += trf_character_length(at))
        count += with_accents || !is_accent(at);
    return count;
}

/* Null if the line has no points such as "3.5" past the name. */
static const char *find_mark(const char *line) {
    const char *least = line + strnlen(line, TRF_RATING_COLUMN);
    for (const char *at = line + strlen(line); at-- > least;)
        if ((*at == '.' || *at == ',') && isdigit((unsigned char)at[-1]) &&
            isdigit((unsigned char)at[1]) && (at[2] == ' ' || !at[2]))
            return at > skip(line, TRF_RATING_COLUMN) ? at : NULL;
    return NULL;
}

static bool is_aligned(const char *line) {
    const char *mark = find_mark(line);
    return mark && count_characters(line, mark, false) == MARK_COLUMN;
}

static char *expand_tabs(const char *at, const char *end, int tab_width) {
    Buffer line = {0};
    for (int column = 0; at < end; at++) {
        int width = *at == '\t' ? tab_width - column % tab_width : 1;
        for (int i = 0; i < width; i++)
            buffer_add_char(&line, (char)(*at == '\t' ? ' ' : *at));
        column += (*at & 0xC0) == 0x80 || is_accent(at) ? 0 : width;
    }
    return buffer_take(&line);
}

/* The width of a tab is the one that brings a player's columns into place. */
static char *without_tabs(const char *start, const char *end) {
    static const int widths[] = {8, 4};
    bool has_tabs = memchr(start, '\t', (size_t)(end - start)) != NULL;
    for (int i = 0; has_tabs && i < COUNT_OF(widths); i++) {
        char *line = expand_tabs(start, end, widths[i]);
        if (is_aligned(line))
            return line;
        free(line);
    }
    return expand_tabs(start, end, 1);
}

char *trf_line_tidy(const char *start, const char *end) {
    while (end > start && strchr(" \t;,", end[-1]))
        end--;
    while (start < end && strchr(" \t", *start))
        start++;
    if (start < end && marks_quote_length(start)) {
        start += marks_quote_length(start);
        const char *last = end - 1;
        while (last > start && (*last & 0xC0) == 0x80)
            last--;
        end = last >= start && marks_quote_length(last) ? last : end;
    }
    return without_tabs(start, end);
}

/* Programs pad a name by its bytes, its characters or its letters, and people retype it. */
static bool follow_mark(const char *mark, TrfFields *fields) {
    const char *points = mark - POINTS_DIGITS;
    while (points > fields->name && isdigit((unsigned char)points[-1]))
        points--;
    if (points - fields->name <= MARK_COLUMN - POINTS_DIGITS - TRF_RATING_COLUMN)
        return false;
    fields->rating = points - (MARK_COLUMN - POINTS_DIGITS - TRF_RATING_COLUMN);
    fields->cells = skip(mark, TRF_CELLS_COLUMN - MARK_COLUMN);
    fields->name_width = count_characters(fields->name, fields->rating, true);
    const char *name_end = fields->rating;
    while (name_end > fields->name && name_end[-1] == ' ')
        name_end--;
    return name_end < fields->rating && fields->rating[TRF_NUMBER_WIDTH] == ' ' &&
           count_characters(fields->name, name_end, false) <= TRF_NAME_WIDTH;
}

bool trf_line_fields(const char *line, TrfFields *fields) {
    *fields =
        (TrfFields){skip(line, TRF_NUMBER_COLUMN), skip(line, TRF_NAME_COLUMN),
                    skip(line, TRF_RATING_COLUMN), skip(line, TRF_CELLS_COLUMN), TRF_NAME_WIDTH};
    const char *mark = find_mark(line);
    return !mark || mark == skip(line, MARK_COLUMN) || follow_mark(mark, fields);
}
