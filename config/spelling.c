#include "config/spelling.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/text.h"

enum { LONGEST_SUGGESTION = 40, LONGEST_EXCERPT = 300 };

static size_t space_length(const char *text) {
    static const char *const wide_spaces[] = {"\u00a0", "\u202f", "\u3000", NULL};
    if (isspace((unsigned char)*text))
        return 1;
    return texts_prefix_length(wide_spaces, text);
}

const char *spelling_skip_space(const char *text) {
    while (space_length(text))
        text += space_length(text);
    return text;
}

char *spelling_trim(const char *text, size_t length) {
    const char *start = NULL, *end = NULL;
    for (const char *at = text; at < text + length;) {
        size_t space = space_length(at);
        if (!space) {
            start = start ? start : at;
            end = at + 1;
        }
        at += space ? space : 1;
    }
    return start ? mem_format("%.*s", (int)(end - start), start) : mem_text("");
}

char *spelling_unquote(const char *text, size_t length) {
    char *trimmed = spelling_trim(text, length);
    const char *close = marks_closing_quote(trimmed);
    if (close && !close[marks_quote_length(close)]) {
        const char *inside = trimmed + marks_quote_length(trimmed);
        memmove(trimmed, inside, (size_t)(close - inside));
        trimmed[close - inside] = '\0';
    }
    return trimmed;
}

bool spelling_is_printable(const char *text) {
    Buffer shown = {0};
    size_t length = 0;
    for (const char *at = text; *at; at += strspn(at, "\t")) {
        size_t run = strcspn(at, "\t");
        text_add_printable(&shown, at, run);
        length += run;
        at += run;
    }
    bool unchanged = shown.length == length;
    buffer_free(&shown);
    return unchanged;
}

static bool check_name(const char *name, Error *error) {
    if (!name || strchr(name, '\t') || !spelling_is_printable(name))
        return error_set(error, ERROR_INPUT, "name-not-printable");
    if (!*spelling_skip_space(name))
        return error_set(error, ERROR_INPUT, "name-empty");
    if (text_count_characters(name) > NAME_MAX_CHARACTERS)
        return error_set(error, ERROR_INPUT, "name-too-long",
                         ARG_NUMBER("count", text_count_characters(name)),
                         ARG_NUMBER("limit", NAME_MAX_CHARACTERS));
    return true;
}

char *spelling_to_name(const char *text, Error *error) {
    char *name = text_compose(text);
    if (check_name(name, error))
        return name;
    free(name);
    return NULL;
}

static const char *after_letter(const char *text) {
    return text + (*text == ' ' ? strspn(text, " ") : 1);
}

char *spelling_single_spaces(const char *name) {
    char *single = mem_text(name), *end = single;
    for (; *name; name = after_letter(name))
        *end++ = *name;
    *end = '\0';
    return single;
}

bool spelling_is_same_name(const char *a, const char *b) {
    for (; *a && *a == *b; a = after_letter(a))
        b = after_letter(b);
    return *a == *b;
}

int spelling_excerpt(const char *text) {
    int length = (int)strnlen(text, LONGEST_EXCERPT);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    return length;
}

static int fold(char c) {
    return c == '-' || c == ' ' ? '_' : tolower((unsigned char)c);
}

bool spelling_match(const char *a, const char *b) {
    for (; *a && fold(*a) == fold(*b); a++)
        b++;
    return !*a && !*b;
}

Sentence spelling_alternatives(const char *const *words) {
    Buffer first = {0};
    for (; words[0] && words[1]; words++)
        buffer_format(&first, "%s%s", first.length ? ", " : "", *words);
    Sentence list;
    if (first.length)
        sentence_set(&list, "either", ARG_TEXT("first", first.data), ARG_TEXT("last", *words));
    else
        sentence_set(&list, "as-written", ARG_TEXT("text", *words));
    buffer_free(&first);
    return list;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

/* Letters added, dropped, changed, or exchanged with a neighbour. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1] = {0};
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[a_length][b_length];
}

const char *spelling_nearest(const char *typed, const char *const *words) {
    int length = (int)strnlen(typed, LONGEST_SUGGESTION);
    int nearest = least(length / 3 + 1, length - 1) + 1;
    const char *suggestion = NULL;
    for (; *words; words++) {
        int distance =
            edit_distance(typed, length, *words, (int)strnlen(*words, LONGEST_SUGGESTION));
        if (distance < nearest) {
            nearest = distance;
            suggestion = *words;
        }
    }
    return suggestion;
}

Sentence spelling_suggestion(const char *typed, const char *const *words) {
    const char *nearest = spelling_nearest(typed, words);
    Sentence hint = {0};
    if (nearest)
        sentence_set(&hint, "did-you-mean", ARG_TEXT("word", nearest));
    return hint;
}
