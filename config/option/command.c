#include "config/option/command.h"

#include <ctype.h>
#include <string.h>

#include "arbiter/support/marks.h"

static const char blanks[] = " \t";

static bool is_escape_in_quotes(char quote, const char *at) {
    return quote == '"' && at[0] == '\\' && at[1] && strchr("\"\\$`", at[1]);
}

const char *command_skip_piece(const char *text) {
    if (*text == '\\')
        return text[1] ? text + 2 : NULL;
    if (*text != '"' && *text != '\'') {
        const char *after_curly = marks_after_quotation(text);
        return after_curly ? after_curly : text + 1;
    }
    const char *at = text + 1;
    while (*at && *at != *text)
        at += is_escape_in_quotes(*text, at) ? 2 : 1;
    return *at ? at + 1 : NULL;
}

static void add_piece(Buffer *word, const char *start, const char *end) {
    if (*start == '\\' || end == start + 1) {
        buffer_add_char(word, end[-1]);
        return;
    }
    const char *close = *start & 0x80 ? marks_closing_quote(start) : end - 1;
    for (const char *at = start + marks_quote_length(start); at < close; at++) {
        at += is_escape_in_quotes(*start, at);
        buffer_add_char(word, *at);
    }
}

static char *read_word(const char **text) {
    Buffer word = {0};
    while (**text && !strchr(blanks, **text)) {
        const char *end = command_skip_piece(*text);
        add_piece(&word, *text, end);
        *text = end;
    }
    *text += strspn(*text, blanks);
    return buffer_take(&word);
}

static bool check_quoting(const char *text, Error *error) {
    for (const char *next; *text; text = next) {
        next = command_skip_piece(text);
        if (!next && *text == '\\')
            return error_set(error, ERROR_INPUT, "command-ends-in-backslash");
        if (!next)
            return error_set(error, ERROR_INPUT, "command-quote-open", ARG_BYTES("quote", text, 1));
    }
    return true;
}

/* Other values may be quoted whole, so people try it here too: "./pbrain --level 2". */
static bool looks_quoted_whole(char *const *words) {
    const char *option = strstr(words[0], " -");
    return !words[1] && option && (option[2] == '-' || isalpha((unsigned char)option[2])) &&
           !strchr(option, '/');
}

static char **split_once(const char *text, Error *error) {
    if (!check_quoting(text, error))
        return NULL;
    char **words = NULL;
    for (text += strspn(text, blanks); *text;)
        texts_add(&words, read_word(&text));
    if (words && words[0][0])
        return words;
    error_set(error, ERROR_INPUT, "command-empty");
    texts_free(words);
    return NULL;
}

char **command_split(const char *text, Error *error) {
    char **words = split_once(text, error);
    while (words && looks_quoted_whole(words)) {
        char **inner = split_once(words[0], error);
        texts_free(words);
        words = inner;
    }
    return words;
}

static bool needs_quotes(const char *word) {
    for (const char *at = word; *at; at++)
        if (marks_quote_length(at) ||
            (!isalnum((unsigned char)*at) && !(*at & 0x80) && !strchr("%+,-./:=@_", *at)))
            return true;
    return !*word;
}

static void write_quoted(Buffer *out, const char *word) {
    buffer_add_char(out, '\'');
    for (; *word; word++)
        if (*word == '\'')
            buffer_add(out, "'\\''");
        else
            buffer_add_char(out, *word);
    buffer_add_char(out, '\'');
}

void command_write(Buffer *out, char *const *words) {
    for (int i = 0; words[i]; i++) {
        if (i > 0)
            buffer_add_char(out, ' ');
        if (needs_quotes(words[i]))
            write_quoted(out, words[i]);
        else
            buffer_add(out, words[i]);
    }
}
