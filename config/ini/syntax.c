#include "config/ini/syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "config/option/command.h"
#include "config/spelling.h"

static bool starts_comment(const char *text) {
    return *text == ';' || *text == '#';
}

static bool is_blank_or_comment(const char *text) {
    text = spelling_skip_space(text);
    return !*text || starts_comment(text);
}

/* A quote inside a word, as in "An's cup", is only a letter. */
static const char *after_text_piece(const char *at, const char *start) {
    bool inside_word = at > start && (isalnum((unsigned char)at[-1]) || at[-1] & 0x80);
    const char *after = inside_word ? NULL : marks_after_quotation(at);
    return after ? after : at + 1;
}

static const char *value_end(const char *text, bool is_command) {
    const char *at = text;
    while (*at) {
        const char *word = spelling_skip_space(at);
        if (word > at && is_blank_or_comment(word))
            break;
        at = is_command ? command_skip_piece(word) : after_text_piece(word, text);
        if (!at) /* a quote that is never closed takes the rest */
            return text + strlen(text);
    }
    return at;
}

char *ini_syntax_unquoted(const char *start, const char *end) {
    char *text = spelling_trim(start, (size_t)(end - start));
    const char *close = marks_closing_quote(text);
    if (close && !close[marks_quote_length(close)]) {
        const char *inside = text + marks_quote_length(text);
        size_t length = (size_t)(close - inside);
        memmove(text, inside, length);
        text[length] = '\0';
    }
    return text;
}

char *ini_syntax_value(const char *text, bool is_command) {
    const char *end = value_end(text, is_command);
    return is_command ? mem_format("%.*s", (int)(end - text), text)
                      : ini_syntax_unquoted(text, end);
}

static bool ends_header(const char *at) {
    return *at == ']' && is_blank_or_comment(at + 1);
}

/* The header ends at the first `]` that only a comment follows. A name may hold brackets, so one
 * that closes a `[` of the name, as in [human [VN] #1], counts only if there is no other. */
static const char *header_end(const char *name) {
    const char *after = marks_after_quotation(name);
    const char *fallback = NULL;
    int open = 0;
    for (const char *at = after ? after : name; *at; at++) {
        if (ends_header(at) && !open)
            return at;
        if (ends_header(at) && !fallback)
            fallback = at;
        open += (*at == '[') - (*at == ']' && open > 0);
    }
    return fallback;
}

static bool refuse_section(const char *word, Error *error) {
    Buffer hint = {0};
    spelling_add_suggestion(&hint, word, section_names);
    error_input(error,
                "unknown section \"%.*s\"%s; the sections are [tournament], [engines], "
                "[engine NAME] and [human NAME]",
                spelling_excerpt(word), word, buffer_text(&hint));
    buffer_free(&hint);
    return false;
}

static bool read_kind(const char **at, SectionKind *kind, Error *error) {
    const char *start = spelling_skip_space(*at);
    const char *end = start;
    while (*end && *end != ']' && !marks_quote_length(end) && spelling_skip_space(end) == end)
        end++;
    char *word = spelling_trim(start, (size_t)(end - start));
    int found = names_find(section_names, word);
    bool known = found >= 0 || refuse_section(word, error);
    free(word);
    *kind = (SectionKind)found;
    *at = spelling_skip_space(end);
    return known;
}

bool ini_syntax_header(const char *line, SectionKind *kind, char **name, Error *error) {
    const char *at = line + 1;
    if (!read_kind(&at, kind, error))
        return false;
    const char *end = header_end(at);
    if (!end)
        return error_input(error, "a section header ends with ], and only a comment may follow it");
    *name = ini_syntax_unquoted(at, end);
    return true;
}
