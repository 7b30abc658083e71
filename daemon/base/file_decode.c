/* The half of file.h that turns bytes into text. */
#include <string.h>
#include <utf8proc.h>

#include "arbiter/support/buffer.h"
#include "base/file_encoding.h"
#include "base/text.h"

enum { BYTE_ORDER_MARK = 0xfeff, NOT_A_CHARACTER = -1, BYTES_TO_SNIFF = 4096 };

#define HOW_TO_SAVE \
    "save the file as UTF-8 (in Notepad: Save As, Encoding; in Excel: Save As, CSV UTF-8)"

typedef struct {
    const uint8_t *at, *end;
    Encoding encoding;
} Bytes;

/* Without a mark, UTF-16 shows in its ASCII characters: each has a zero byte, on the same side. */
Encoding file_encoding(const char *bytes, size_t length) {
    if (length >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0)
        return UTF16_LE;
    if (length >= 2 && memcmp(bytes, "\xfe\xff", 2) == 0)
        return UTF16_BE;
    size_t sniffed = length < BYTES_TO_SNIFF ? length : BYTES_TO_SNIFF;
    if (!memchr(bytes, 0, sniffed))
        return UTF8;
    size_t zeros[2] = {0};
    for (size_t i = 0; i < sniffed; i++)
        zeros[i % 2] += bytes[i] == 0;
    int side = zeros[1] > zeros[0];
    if (zeros[side] < 2 || zeros[side] < sniffed / 16 || zeros[side] < 4 * zeros[!side])
        return UTF8;
    return side ? UTF16_LE : UTF16_BE;
}

static int32_t next_unit(Bytes *bytes) {
    if (bytes->end - bytes->at < 2)
        return NOT_A_CHARACTER;
    int first = *bytes->at++;
    int second = *bytes->at++;
    return bytes->encoding == UTF16_LE ? second << 8 | first : first << 8 | second;
}

static int32_t next_utf16(Bytes *bytes) {
    int32_t high = next_unit(bytes);
    if (high < 0xd800 || high > 0xdfff)
        return high;
    int32_t low = next_unit(bytes);
    if (high > 0xdbff || low < 0xdc00 || low > 0xdfff)
        return NOT_A_CHARACTER;
    return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

static int32_t next_utf8(Bytes *bytes) {
    int32_t code;
    utf8proc_ssize_t used = utf8proc_iterate(bytes->at, bytes->end - bytes->at, &code);
    if (used <= 0)
        return NOT_A_CHARACTER;
    bytes->at += used;
    return code;
}

static void add_character(Buffer *text, int32_t code) {
    uint8_t encoded[4];
    utf8proc_ssize_t length = utf8proc_encode_char(code, encoded);
    buffer_add_bytes(text, (const char *)encoded, (size_t)length);
}

/* Most of most files is ASCII, which needs no decoding. A run never starts with a line feed, which
 * might be the end of a CRLF. */
static bool copy_plain_run(Bytes *bytes, Buffer *text, size_t *line) {
    const uint8_t *start = bytes->at;
    const uint8_t *end = bytes->encoding == UTF8 && *start != '\n' ? bytes->end : start;
    const uint8_t *at = start;
    for (; at < end && ((*at >= ' ' && *at < 0x80) || *at == '\n'); at++)
        *line += *at == '\n';
    bytes->at = at;
    if (bytes->at > start)
        buffer_add_bytes(text, (const char *)start, (size_t)(bytes->at - start));
    return bytes->at > start;
}

static bool refuse_encoding(Encoding encoding, size_t line, Error *error) {
    return error_input(error, "%zu: this line is not valid %s; " HOW_TO_SAVE, line,
                       encoding == UTF8 ? "UTF-8, and may be Windows-1258 or 1252" : "UTF-16");
}

static bool decode(Bytes *bytes, size_t line, Buffer *text, Error *error) {
    int32_t previous = '\n';
    while (bytes->at < bytes->end) {
        if (copy_plain_run(bytes, text, &line)) {
            previous = bytes->at[-1];
            continue;
        }
        int32_t code = bytes->encoding == UTF8 ? next_utf8(bytes) : next_utf16(bytes);
        if (code == 0)
            return error_input(error, "%zu: a NUL byte, so this is not text; save it as UTF-8 text",
                               line);
        if (code == NOT_A_CHARACTER)
            return refuse_encoding(bytes->encoding, line, error);
        /* Files that were joined together have marks at the start of later lines too. */
        if (code == BYTE_ORDER_MARK && (previous == '\n' || previous == '\r'))
            continue;
        if (code == '\r' || (code == '\n' && previous != '\r')) {
            buffer_add_char(text, '\n');
            line++;
        } else if (code != '\n') {
            add_character(text, text_is_no_break_space(code) ? ' ' : code);
        }
        previous = code;
    }
    return true;
}

char *file_decode_part(const char *bytes, size_t length, Encoding encoding, size_t line,
                       Error *error) {
    const uint8_t *start = (const uint8_t *)bytes;
    Bytes input = {start, start + length, encoding};
    Buffer text = {0};
    if (decode(&input, line, &text, error))
        return buffer_take(&text);
    buffer_free(&text);
    return NULL;
}

char *file_decode(const char *bytes, size_t length, Error *error) {
    return file_decode_part(bytes, length, file_encoding(bytes, length), 1, error);
}
