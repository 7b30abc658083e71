#include "import/fields.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "base/text.h"
#include "config/spelling.h"

static bool has_capital_key(json_t *object) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        for (const char *at = key; *at; at++)
            if (*at >= 'A' && *at <= 'Z')
                return true;
    }
    return false;
}

static json_t *with_small_keys(json_t *value);

static void set_small_key(json_t *object, const char *key, json_t *value) {
    char *small = mem_text(key);
    for (char *at = small; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    json_object_set_new(object, small, with_small_keys(value));
    free(small);
}

/* A new reference. The parser has bounded the depth. */
static json_t *with_small_keys(json_t *value) {
    if (!json_is_object(value) && !json_is_array(value))
        return json_incref(value);
    json_t *copy = json_is_object(value) ? json_object() : json_array();
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_append_new(copy, with_small_keys(json_array_get(value, i)));
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        set_small_key(copy, key, member);
    }
    return copy;
}

/* Without no-break spaces, separators at the end, or curly quotes. Null if it is still no JSON. */
static json_t *parse_mended(const char *text) {
    char *mended = text_compose(text);
    if (!mended)
        return NULL;
    for (size_t length = strlen(mended); length && strchr(" \t,;", mended[length - 1]);)
        mended[--length] = '\0';
    json_t *value = json_loads(mended, 0, NULL);
    if (!value) {
        marks_straighten(mended);
        value = json_loads(mended, 0, NULL);
    }
    free(mended);
    return value;
}

json_t *fields_parse(const char *text, Error *error) {
    json_error_t fault;
    json_t *value = json_loads(text, 0, &fault);
    if (!value)
        value = parse_mended(text);
    error->kind = ERROR_NONE;
    if (!value && json_error_code(&fault) == json_error_invalid_utf8)
        error_set(error, ERROR_INPUT, "record-not-utf8");
    else if (!value)
        error_set(error, ERROR_INPUT, "record-not-json", ARG_TEXT("why", fault.text));
    else if (!json_is_object(value))
        error_set(error, ERROR_INPUT, "record-not-an-object");
    if (!has_capital_key(value))
        return value;
    json_t *small = with_small_keys(value);
    json_decref(value);
    return small;
}

bool fields_are_good(Fields fields) {
    return fields.error->kind == ERROR_NONE;
}

static void refuse(Fields fields, const char *key, const Sentence *expected) {
    if (fields_are_good(fields))
        error_set(fields.error, ERROR_INPUT, "record-bad-field", ARG_TEXT("key", key),
                  ARG_SENTENCE("expected", expected));
}

void fields_refuse(Fields fields, const char *key, const char *expected) {
    Sentence sentence;
    sentence_set(&sentence, expected);
    refuse(fields, key, &sentence);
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
    return json_string_value(field_value(fields, key, JSON_STRING, "record-expects-text"));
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
    Sentence expected;
    sentence_set(&expected, "record-expects-number", ARG_NUMBER("least", least),
                 ARG_NUMBER("most", most));
    refuse(fields, key, &expected);
    return fallback;
}

int field_word(Fields fields, const char *key, const char *const *names, int fallback) {
    const char *word = field_text(fields, key);
    int index = word ? find_trimmed(names, word) : fallback;
    if (!word || index >= 0)
        return index;
    Sentence expected = spelling_alternatives(names);
    refuse(fields, key, &expected);
    return fallback;
}
