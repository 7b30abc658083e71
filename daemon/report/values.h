/* JSON values as every document of this program spells them. Each is a new reference. */
#pragma once

#include <jansson.h>

#include "arbiter/support/buffer.h"

/* Null for null. Bytes that are not UTF-8 are spelled out. */
json_t *value_text(const char *text);
/* A whole number has no ".0", and one that is not finite is null. */
json_t *value_number(double number);
/* Null for 0. */
json_t *value_unless_zero(int64_t number);
/* Adds the value, and releases it. */
void value_write(json_t *value, Buffer *out);
/* The same without the object's braces. */
void value_write_members(json_t *object, Buffer *out);
/* Adds the value as one line, with its line end, and releases it. */
void value_write_line(json_t *value, Buffer *out);

/* The same, to a stream. */
void value_print_line(json_t *value, FILE *out);

/* For an object that is written as text, with no values made. Each member follows another. */
void value_write_key(const char *key, Buffer *out);
/* As value_number() spells it. */
void value_write_number(double number, Buffer *out);
void value_write_number_member(const char *key, double number, Buffer *out);
/* `word` is the program's own, which needs no escaping; or null. */
void value_write_word_member(const char *key, const char *word, Buffer *out);
