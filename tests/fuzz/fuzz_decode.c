/* file_decode() gives clean UTF-8, and the same text however a file was saved. */
#include <utf8proc.h>

#include "base/file.h"
#include "fuzz.h"

static void add_unit(Buffer *out, int32_t unit, bool big_endian) {
    buffer_add_char(out, (char)(big_endian ? unit >> 8 : unit));
    buffer_add_char(out, (char)(big_endian ? unit : unit >> 8));
}

/* With a byte order mark and CRLF, as Notepad would. */
static void save_as_utf16(Buffer *out, const char *text, bool big_endian) {
    add_unit(out, 0xfeff, big_endian);
    while (*text) {
        int32_t code;
        text += utf8proc_iterate((const uint8_t *)text, -1, &code);
        if (code == '\n')
            add_unit(out, '\r', big_endian);
        if (code > 0xffff)
            add_unit(out, 0xd800 + ((code - 0x10000) >> 10), big_endian);
        add_unit(out, code > 0xffff ? 0xdc00 + (code & 0x3ff) : code, big_endian);
    }
}

static void check_decodes_to(const char *bytes, size_t length, const char *expected) {
    Error error;
    char *text = file_decode("input", NULL, bytes, length, &error);
    assert(text && strcmp(text, expected) == 0);
    free(text);
}

void fuzz_one(const char *bytes, size_t length) {
    Error error = {0};
    char *text = file_decode("input", NULL, bytes, length, &error);
    if (!text) {
        fuzz_check_line_refusal(&error, length);
        return;
    }
    assert(fuzz_is_utf8(text) && !strchr(text, '\r'));
    check_decodes_to(text, strlen(text), text);
    Buffer saved = {0};
    save_as_utf16(&saved, text, length % 2);
    check_decodes_to(saved.data, saved.length, text);
    buffer_free(&saved);
    free(text);
}
