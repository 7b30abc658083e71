#include "config/ini_syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "config/command.h"
#include "config/words.h"

static bool starts_comment(const char *text) {
    return *text == ';' || *text == '#';
}

static bool is_blank_or_comment(const char *text) {
    text = words_skip_space(text);
    return !*text || starts_comment(text);
}

/* What follows the quotation that starts here; null if none starts, or it is not closed. */
static const char *after_quotation(const char *text) {
    const char *close = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    return close ? close + 1 : NULL;
}

/* A quote inside a word, as in "An's cup", is only a letter. */
static const char *after_text_piece(const char *at, const char *start) {
    bool inside_word = at > start && (isalnum((unsigned char)at[-1]) || at[-1] & 0x80);
    const char *after = inside_word ? NULL : after_quotation(at);
    return after ? after : at + 1;
}

static const char *value_end(const char *text, bool is_command) {
    const char *at = text;
    while (*at) {
        const char *word = words_skip_space(at);
        if (word > at && is_blank_or_comment(word))
            break;
        const char *after = is_command ? command_skip_piece(word) : after_text_piece(word, text);
        at = after ? after : word + strlen(word);
    }
    return at;
}

static char *unquoted(const char *start, const char *end) {
    char *text = words_trim(start, (size_t)(end - start));
    const char *after = after_quotation(text);
    if (after && !*after) {
        size_t length = strlen(text) - 2;
        memmove(text, text + 1, length);
        text[length] = '\0';
    }
    return text;
}

char *ini_syntax_value(const char *text, bool is_command) {
    const char *end = value_end(text, is_command);
    return is_command ? mem_format("%.*s", (int)(end - text), text) : unquoted(text, end);
}

/* The header ends at the first `]` that only a comment follows. A name may hold brackets, so a
 * comment with a stray `]`, as in [human [VN] #1], is taken as more of the name. */
static const char *header_end(const char *name) {
    const char *after = after_quotation(name);
    const char *end = NULL;
    int unopened = 0;
    for (const char *at = name + strlen(name); at-- > (after ? after : name);) {
        if (*at == ']' && unopened == 0 && is_blank_or_comment(at + 1))
            end = at;
        unopened += (*at == ']') - (*at == '[' && unopened > 0);
    }
    bool is_quoted = after && *words_skip_space(after) == ']' &&
                     is_blank_or_comment(words_skip_space(after) + 1);
    return is_quoted ? words_skip_space(after) : end;
}

static bool refuse_section(const char *word, Error *error) {
    Buffer hint = {0};
    words_add_suggestion(&hint, word, section_names);
    error_input(error,
                "unknown section \"%.*s\"%s; the sections are [tournament], [engines], "
                "[engine NAME] and [human NAME]",
                words_excerpt(word), word, buffer_text(&hint));
    buffer_free(&hint);
    return false;
}

static bool read_kind(const char **at, SectionKind *kind, Error *error) {
    const char *start = words_skip_space(*at);
    const char *end = start;
    while (*end && !strchr("]\"'", *end) && words_skip_space(end) == end)
        end++;
    char *word = words_trim(start, (size_t)(end - start));
    int found = names_find(section_names, word);
    bool known = found >= 0 || refuse_section(word, error);
    free(word);
    *kind = (SectionKind)found;
    *at = words_skip_space(end);
    return known;
}

bool ini_syntax_header(const char *line, SectionKind *kind, char **name, Error *error) {
    const char *at = line + 1;
    if (!read_kind(&at, kind, error))
        return false;
    const char *end = header_end(at);
    if (!end)
        return error_input(error, "a section header ends with ], and only a comment may follow it");
    *name = unquoted(at, end);
    return true;
}
