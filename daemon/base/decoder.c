#include "base/decoder.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "base/text.h"

enum { BYTE_ORDER_MARK = 0xfeff, BLOCK_BYTES = 16 << 10 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

struct Decoder {
    const char *encoding;
    iconv_t converter; /* null until the first bytes have come */
    Buffer waiting;    /* bytes that are no whole character yet */
    int32_t previous;  /* the last character */
};

/* A suffix such as //IGNORE would make iconv drop bytes, and "" is the locale's encoding. */
static iconv_t open_converter(const char *encoding, Error *error) {
    iconv_t converter = *encoding && !strchr(encoding, '/') ? iconv_open("UTF-8", encoding) : NULL;
    if (converter && (intptr_t)converter != -1)
        return converter;
    error_set(error, ERROR_INPUT, "unknown-encoding", ARG_TEXT("encoding", encoding));
    return NULL;
}

bool decoder_check_encoding(const char *encoding, Error *error) {
    iconv_t converter = encoding ? open_converter(encoding, error) : NULL;
    if (converter)
        iconv_close(converter);
    return converter || !encoding;
}

Decoder *decoder_new(const char *encoding) {
    Decoder *decoder = mem_new(1, sizeof *decoder);
    *decoder = (Decoder){.encoding = encoding, .previous = '\n'};
    return decoder;
}

void decoder_free(Decoder *decoder) {
    if (decoder->converter)
        iconv_close(decoder->converter);
    buffer_free(&decoder->waiting);
    free(decoder);
}

/* UTF-16 starts with its byte order mark, or with a Latin letter, one of whose bytes is zero. */
static const char *encoding_shown_by(const char *bytes, size_t length) {
    if (length < 2 || (!bytes[0] && !bytes[1]))
        return "UTF-8";
    if (!bytes[1] || memcmp(bytes, "\xff\xfe", 2) == 0)
        return "UTF-16LE";
    return !bytes[0] || memcmp(bytes, "\xfe\xff", 2) == 0 ? "UTF-16BE" : "UTF-8";
}

/* Any bytes fit a code page, so a wrong name would garble the text without a word. */
static bool start(Decoder *decoder, Error *error) {
    static const char *const utf8_names[] = {"UTF-8", "UTF8", NULL};
    const char *bytes = buffer_text(&decoder->waiting);
    if (!decoder->encoding)
        decoder->encoding = encoding_shown_by(bytes, decoder->waiting.length);
    decoder->converter = open_converter(decoder->encoding, error);
    if (!decoder->converter)
        return false;
    return strncmp(bytes, "\xef\xbb\xbf", 3) != 0 ||
           names_find(utf8_names, decoder->encoding) >= 0 ||
           error_set(error, ERROR_INPUT, "marked-as-utf8", ARG_TEXT("encoding", decoder->encoding));
}

/* ASCII, up to any carriage return. Most text is nothing else, so it goes a word at a time. */
static size_t plain_length(const char *at, const char *end) {
    const char *start = at;
    for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        /* Taking 1 from a byte that has become 0 sets its high bit. */
        if ((word | ((word ^ EACH_BYTE * '\r') - EACH_BYTE)) & EACH_BYTE * 0x80)
            break;
    }
    while (at < end && !(*at & 0x80) && *at != '\r')
        at++;
    return (size_t)(at - start);
}

/* Files that were joined together have byte order marks at the start of later lines too. */
static void add_character(Decoder *decoder, int32_t code, const char *bytes, size_t length,
                          Buffer *text) {
    bool starts_line = decoder->previous == '\n' || decoder->previous == '\r';
    if (code == BYTE_ORDER_MARK && starts_line)
        return;
    if (code == '\r' || text_is_no_break_space(code))
        buffer_add_char(text, code == '\r' ? '\n' : ' ');
    else if (code != '\n' || decoder->previous != '\r')
        buffer_add_bytes(text, bytes, length);
    decoder->previous = code;
}

/* False at a number past the end of Unicode, which glibc lets through. */
static bool add_tidied(Decoder *decoder, const char *at, const char *end, Buffer *text) {
    while (at < end) {
        int32_t code = ' ';
        ssize_t length = decoder->previous == '\r' ? 0 : (ssize_t)plain_length(at, end);
        if (length)
            code = (unsigned char)at[length - 1];
        else if ((length = utf8proc_iterate((const uint8_t *)at, end - at, &code)) < 0)
            return false;
        add_character(decoder, code, at, (size_t)length, text);
        at += length;
        if (end - at >= 2 && memcmp(at, "\r\n", 2) == 0) { /* a .psq has one every few bytes */
            buffer_add_char(text, '\n');
            decoder->previous = '\n';
            at += 2;
        }
    }
    return true;
}

/* Returns iconv's errno, or 0. A null `in` asks for the letter that Windows-1258 holds back in case
 * an accent follows. */
static int convert(Decoder *decoder, char **in, size_t *left, Buffer *text) {
    int fault;
    do {
        char block[BLOCK_BYTES], *out = block;
        size_t room = sizeof block;
        fault = iconv(decoder->converter, in, left, &out, &room) == (size_t)-1 ? errno : 0;
        if (!add_tidied(decoder, block, out, text))
            return EILSEQ;
    } while (fault == E2BIG);
    return fault;
}

bool decoder_add(Decoder *decoder, const char *bytes, size_t length, Buffer *text, Error *error) {
    Buffer *waiting = &decoder->waiting;
    buffer_add_bytes(waiting, length ? bytes : "", length);
    /* The other end of a pipe may be waiting for the answer to an empty line. */
    bool lacks_second_byte = length && waiting->length == 1 && *bytes != '\n' && *bytes != '\r';
    if (!decoder->converter && lacks_second_byte)
        return true;
    if (!decoder->converter && !start(decoder, error))
        return false;
    char *in = waiting->data;
    size_t left = waiting->length;
    int fault = convert(decoder, length || left ? &in : NULL, &left, text);
    memmove(waiting->data, in, left);
    waiting->length = left;
    return !fault || (fault == EINVAL && length) ||
           error_set(error, ERROR_INPUT, "not-in-encoding", ARG_TEXT("encoding", decoder->encoding),
                     ARG_CODE("advice", "name-the-encoding"));
}
