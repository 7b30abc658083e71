#include "report/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

json_t *value_text(const char *text) {
    json_t *value = text ? json_string(text) : json_null();
    if (value || !text)
        return value;
    Buffer printable = {0};
    text_add_printable(&printable, text, strlen(text));
    value = json_string(buffer_text(&printable));
    buffer_free(&printable);
    return value;
}

static bool is_whole(double number) {
    return number == trunc(number) && fabs(number) < 0x1p53;
}

json_t *value_number(double number) {
    if (!isfinite(number))
        return json_null();
    return is_whole(number) ? json_integer((json_int_t)number) : json_real(number);
}

json_t *value_unless_zero(int64_t number) {
    return number ? json_integer(number) : json_null();
}

static int add_piece(const char *bytes, size_t length, void *out) {
    buffer_add_bytes(out, bytes, length);
    return 0;
}

static void dump(json_t *value, size_t flags, Buffer *out) {
    if (json_dump_callback(value, add_piece, out, JSON_REAL_PRECISION(15) | flags) != 0)
        abort(); /* out of memory, as in mem_new() */
    json_decref(value);
}

void value_write(json_t *value, Buffer *out) {
    dump(value, JSON_ENCODE_ANY, out);
}

void value_write_members(json_t *object, Buffer *out) {
    dump(object, JSON_EMBED, out);
}

void value_write_line(json_t *value, Buffer *out) {
    value_write(value, out);
    buffer_add_char(out, '\n');
}

void value_print_line(json_t *value, FILE *out) {
    Buffer text = {0};
    value_write_line(value, &text);
    fputs(buffer_text(&text), out);
    buffer_free(&text);
}

void value_write_key(const char *key, Buffer *out) {
    buffer_add(out, ", \"");
    buffer_add(out, key);
    buffer_add(out, "\": ");
}

void value_write_number(double number, Buffer *out) {
    if (!isfinite(number))
        buffer_add(out, "null");
    else if (is_whole(number))
        buffer_add_number(out, (long long)number);
    else
        buffer_format(out, "%.15g", number);
}

void value_write_number_member(const char *key, double number, Buffer *out) {
    value_write_key(key, out);
    value_write_number(number, out);
}

void value_write_word_member(const char *key, const char *word, Buffer *out) {
    value_write_key(key, out);
    buffer_add(out, word ? "\"" : "null");
    if (word) {
        buffer_add(out, word);
        buffer_add_char(out, '"');
    }
}
