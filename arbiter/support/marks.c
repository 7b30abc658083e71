#include "arbiter/support/marks.h"

#include <ctype.h>
#include <string.h>

enum { CURLY_LENGTH = sizeof "“" - 1, SHORTEST_WORD = 3 };

static bool starts(const char *text, const char *mark) {
    return *text == *mark && strncmp(text, mark, strlen(mark)) == 0;
}

static bool is_curly_double(const char *text) {
    return starts(text, "“") || starts(text, "”") || starts(text, "„");
}

size_t marks_quote_length(const char *text) {
    if (*text == '"' || *text == '\'')
        return 1;
    return is_curly_double(text) || starts(text, "‘") || starts(text, "’") ? CURLY_LENGTH : 0;
}

/* Languages differ on which curly mark opens, and a retyped one is straight. */
static bool closes(const char *opening, const char *at) {
    if (is_curly_double(opening))
        return is_curly_double(at) || *at == '"';
    return starts(opening, "‘") ? starts(at, "’") : *at == *opening;
}

const char *marks_closing_quote(const char *text) {
    size_t length = marks_quote_length(text);
    if (!length || starts(text, "’"))
        return NULL;
    for (const char *at = text + length; *at && *at != '\n'; at++)
        if (closes(text, at))
            return at;
    return NULL;
}

const char *marks_after_quotation(const char *text) {
    const char *close = marks_closing_quote(text);
    return close ? close + marks_quote_length(close) : NULL;
}

const char *marks_skip(const char *text, const char *padding) {
    for (;; text += marks_quote_length(text)) {
        text += strspn(text, padding);
        if (!marks_quote_length(text))
            return text;
    }
}

void marks_straighten(char *text) {
    char *out = text;
    while (*text) {
        bool is_curly = is_curly_double(text);
        *out++ = (char)(is_curly ? '"' : *text);
        text += is_curly ? CURLY_LENGTH : 1;
    }
    *out = '\0';
}

bool marks_have_word(const char *text, size_t length) {
    int letters = 0;
    for (size_t i = 0; i < length && letters < SHORTEST_WORD; i++) {
        size_t quote = marks_quote_length(text + i);
        bool is_letter = !quote && (isalpha((unsigned char)text[i]) || text[i] & 0x80);
        letters = is_letter ? letters + 1 : 0;
        i += quote ? quote - 1 : 0;
    }
    return letters == SHORTEST_WORD;
}
