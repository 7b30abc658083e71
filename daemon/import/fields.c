#include "import/fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/names.h"
#include "config/spelling.h"

bool fields_are_good(Fields fields) {
    return fields.error->kind == ERROR_NONE;
}

void fields_refuse(Fields fields, const char *key, const char *expected) {
    if (fields_are_good(fields))
        error_input(fields.error, "\"%s\" must be %s", key, expected);
}

const json_t *field_value(Fields fields, const char *key, json_type type, const char *expected) {
    const json_t *value = json_object_get(fields.object, key);
    if (value && json_typeof(value) == type)
        return value;
    if (value && !json_is_null(value))
        fields_refuse(fields, key, expected);
    return NULL;
}

const char *field_text(Fields fields, const char *key) {
    return json_string_value(field_value(fields, key, JSON_STRING, "a text"));
}

/* A spreadsheet's converter leaves numbers as text. */
static bool read_number(const json_t *value, double *number) {
    const char *text = json_string_value(value);
    char *end = NULL;
    *number = text ? strtod(text, &end) : json_number_value(value);
    return text ? end > text && !*spelling_skip_space(end) : json_is_number(value);
}

static int find_trimmed(const char *const *names, const char *word) {
    int index = names_find(names, word);
    if (index >= 0)
        return index;
    char *trimmed = spelling_trim(word, strlen(word));
    index = names_find(names, trimmed);
    free(trimmed);
    return index;
}

int field_number(Fields fields, const char *key, int least, int most, int fallback) {
    const json_t *value = json_object_get(fields.object, key);
    if (!value || json_is_null(value))
        return fallback;
    double number;
    if (read_number(value, &number) && number >= least && number <= most && number == (int)number)
        return (int)number;
    char expected[64];
    snprintf(expected, sizeof expected, "a whole number from %d to %d", least, most);
    fields_refuse(fields, key, expected);
    return fallback;
}

int field_word(Fields fields, const char *key, const char *const *names, int fallback) {
    const char *word = field_text(fields, key);
    int index = word ? find_trimmed(names, word) : fallback;
    if (!word || index >= 0)
        return index;
    Buffer expected = {0};
    spelling_add_list(&expected, names);
    fields_refuse(fields, key, buffer_text(&expected));
    buffer_free(&expected);
    return fallback;
}
