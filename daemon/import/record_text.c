#include "import/record_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "base/text.h"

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

json_t *record_text_parse(const char *text, Error *error) {
    json_error_t fault;
    json_t *value = json_loads(text, 0, &fault);
    if (!value)
        value = parse_mended(text);
    error->kind = ERROR_NONE;
    if (!value)
        error_input(error, "this is not a JSON record: %s", fault.text);
    else if (!json_is_object(value))
        error_input(error, "this is not a JSON record, which starts with \"{\"");
    if (!has_capital_key(value))
        return value;
    json_t *small = with_small_keys(value);
    json_decref(value);
    return small;
}
