#include "base/text.h"

#include <string.h>
#include <utf8proc.h>

bool text_is_no_break_space(int code) {
    return code == 0xa0 || code == 0x2007 || code == 0x202f;
}

static utf8proc_int32_t with_plain_space(utf8proc_int32_t code, void *unused) {
    (void)unused;
    return text_is_no_break_space(code) ? ' ' : code;
}

char *text_compose(const char *text) {
    utf8proc_uint8_t *composed = NULL;
    utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &composed,
                        UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE, with_plain_space,
                        NULL);
    return (char *)composed;
}

/* Returns the character's length in bytes. A byte that is not UTF-8 gives 1, and a code of -1. */
static size_t next_character(const char *bytes, size_t length, utf8proc_int32_t *code) {
    utf8proc_ssize_t used =
        utf8proc_iterate((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)length, code);
    return used > 0 ? (size_t)used : 1;
}

static char *fold(const char *text, utf8proc_option_t also) {
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | also);
    return (char *)folded;
}

char *text_lower(const char *text) {
    return fold(text, 0);
}

char *text_fold(const char *text) {
    return fold(text, UTF8PROC_STRIPMARK);
}

bool text_is_ascii(const char *text) {
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

int text_count_characters(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

int text_width(const char *text) {
    int width = 0;
    for (size_t at = 0, length = strlen(text); at < length;) {
        utf8proc_int32_t code;
        at += next_character(text + at, length - at, &code);
        width += code < 0 ? 1 : utf8proc_charwidth(code);
    }
    return width;
}

static bool reorders_text(utf8proc_int32_t code) {
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

static bool is_printable(utf8proc_int32_t code) {
    return code >= 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC && !reorders_text(code);
}

void text_add_printable(Buffer *out, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t code = ' ';
        size_t used = 0; /* a run of plain ASCII, or else one character */
        while (at + used < length && bytes[at + used] >= ' ' && bytes[at + used] <= '~')
            used++;
        if (!used)
            used = next_character(bytes + at, length - at, &code);
        if (is_printable(code))
            buffer_add_bytes(out, bytes + at, used);
        else
            for (size_t i = 0; i < used; i++)
                buffer_format(out, "\\x%02x", (unsigned char)bytes[at + i]);
        at += used;
    }
}

void text_add_lines(Buffer *out, const char *indent, const char *bytes, size_t length) {
    for (const char *line = bytes, *end = bytes + length; line < end;) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        size_t size = (size_t)((line_end ? line_end : end) - line);
        buffer_add(out, indent);
        text_add_printable(out, line, size - (line_end && size && line[size - 1] == '\r'));
        buffer_add_char(out, '\n');
        line += size + 1;
    }
}
