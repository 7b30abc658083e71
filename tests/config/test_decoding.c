/* Bytes become text: whole, in blocks of any size, and line by line. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/decoder.h"
#include "base/file.h"
#include "unit.h"
#include "words/words.h"

static void assert_decodes(const char *encoding, const char *bytes, size_t length,
                           const char *expected) {
    Error error;
    char *whole = file_decode("in", encoding, bytes, length, &error);
    assert_non_null(whole);
    assert_string_equal(whole, expected);
    free(whole);
    Decoder *decoder = decoder_new(encoding);
    Buffer text = {0};
    for (size_t i = 0; i <= length; i++)
        assert_true(decoder_add(decoder, bytes + i, i < length, &text, &error));
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
    decoder_free(decoder);
}

static void assert_starts(const Error *error, const char *expected) {
    ShortText said = words_english(&error->sentence);
    said.text[strlen(expected)] = '\0';
    assert_string_equal(said.text, expected);
}

static void assert_refused(const char *encoding, const char *bytes, size_t length,
                           const char *expected) {
    Error error;
    assert_null(file_decode("in", encoding, bytes, length, &error));
    assert_starts(&error, expected);
}

#define BYTES(literal) literal, sizeof(literal) - 1

static void the_first_two_bytes_choose_utf8_or_utf16(void **state) {
    (void)state;
    assert_decodes(NULL, BYTES(""), "");
    assert_decodes(NULL, BYTES("x"), "x");
    assert_decodes(NULL, BYTES("\xef\xbb\xbfx\r\ny\rz\n\r\n\xef\xbb\xbfổ\u00a0!"),
                   "x\ny\nz\n\nổ !");
    assert_decodes(NULL, BYTES("\xff\xfe\x3d\xd8\x00\xde"), "\U0001f600");
    assert_decodes(NULL, BYTES("\xfe\xff\x01\x10"), "Đ");
    assert_decodes(NULL, BYTES("\0x\0\r\0\n\x1e\xd5"), "x\nổ");
    assert_decodes(NULL, BYTES("x\0y\0"), "xy");
}

static void a_named_encoding_is_read_to_its_last_letter(void **state) {
    (void)state;
    assert_decodes("Windows-1258", BYTES("Hu\xea\xec\r\nL\xea"), "Huế\nLê");
    assert_decodes("cp1252", BYTES("Andr\xe9"), "André");
    assert_decodes("utf-16le", BYTES("\x10\x01o\0"), "Đo");
    assert_decodes("UTF-32LE", BYTES("x\0\0\0y\0\0\0"), "xy");
    assert_decodes("utf8", BYTES("\xef\xbb\xbfx"), "x");
}

static void bad_bytes_name_their_line(void **state) {
    (void)state;
    assert_refused(NULL, BYTES("x\r\ny\r\xe9"), "in:3: this line is not valid UTF-8; name its enc");
    assert_refused(NULL, BYTES("x\n\xf4\x90\x80\x80"), "in:2: this line is not valid UTF-8");
    assert_refused(NULL, BYTES("x\n\xed\xa0\x80"), "in:2: this line is not valid UTF-8");
    assert_refused(NULL, BYTES("\xff\xfex\0y"), "in:1: this line is not valid UTF-16");
    assert_refused(NULL, BYTES("\xff\xfe\x3d\xd8x\0"), "in:1: this line is not valid UTF-16");
    assert_refused(NULL, BYTES("x\ny\0z\n\xe9"), "in:2: a NUL byte");
    assert_refused(NULL, BYTES("\x10\x01o\0"), "in:1: a NUL byte");
    assert_refused("cp1258", BYTES("x\n\x81"), "in:2: this line is not valid cp1258");
    assert_refused("cp1258", BYTES("\xef\xbb\xbfx"), "in:1: the file starts with the mark of");
}

static void only_a_plain_name_is_an_encoding(void **state) {
    (void)state;
    Error error;
    assert_false(decoder_check_encoding("klingon", &error));
    assert_false(decoder_check_encoding("UTF-8//IGNORE", &error));
    assert_false(decoder_check_encoding("", &error));
    assert_true(decoder_check_encoding("Shift_JIS", &error));
}

static void lines_before_a_fault_are_given(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], BYTES("a\r\n\nb\xff\nc")), 8);
    close(ends[1]);
    FileLines *lines = file_lines_new(ends[0], "in", NULL, 100);
    const char *line;
    Error error;
    assert_true(file_lines_next(lines, &line, &error));
    assert_string_equal(line, "a");
    assert_true(file_lines_next(lines, &line, &error));
    assert_string_equal(line, "");
    assert_false(file_lines_next(lines, &line, &error));
    assert_starts(&error, "in:3: this line is not valid UTF-8");
    file_lines_free(lines);
    close(ends[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_two_bytes_choose_utf8_or_utf16),
        cmocka_unit_test(a_named_encoding_is_read_to_its_last_letter),
        cmocka_unit_test(bad_bytes_name_their_line),
        cmocka_unit_test(only_a_plain_name_is_an_encoding),
        cmocka_unit_test(lines_before_a_fault_are_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
