#include "command/arguments.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "config/finals.h"
#include "config/option/quantity.h"
#include "config/spelling.h"

/* Null unless it is a text that C can hold. */
static const char *text_of(const json_t *value) {
    const char *text = json_string_value(value);
    return text && strlen(text) == json_string_length(value) ? text : NULL;
}

static bool compose_name(json_t *value, Error *error) {
    if (!text_of(value))
        return error_set(error, ERROR_INPUT, "parameter-not-text");
    char *trimmed = spelling_trim(text_of(value), json_string_length(value));
    char *name = spelling_to_name(trimmed, error);
    free(trimmed);
    bool is_name = name && json_string_set(value, name) == 0;
    free(name);
    return is_name;
}

static bool read_name(const Parameter *parameter, json_t *value, void *field, Error *error) {
    (void)parameter;
    if (!compose_name(value, error))
        return false;
    *(const char **)field = text_of(value);
    return true;
}

static bool read_text(const Parameter *parameter, json_t *value, void *field, Error *error) {
    if (!text_of(value))
        return error_set(error, ERROR_INPUT, "parameter-not-text");
    if (json_string_length(value) > (size_t)parameter->max)
        return error_set(error, ERROR_INPUT, "parameter-too-long",
                         ARG_NUMBER("limit", parameter->max));
    *(const char **)field = text_of(value);
    return true;
}

static bool read_line(const Parameter *parameter, json_t *value, void *field, Error *error) {
    if (!read_text(parameter, value, field, error))
        return false;
    if (!*spelling_skip_space(text_of(value)))
        return error_set(error, ERROR_INPUT, "parameter-empty");
    return spelling_is_printable(text_of(value)) ||
           error_set(error, ERROR_INPUT, "parameter-not-one-line");
}

static bool read_file(const Parameter *parameter, json_t *value, void *field, Error *error) {
    return read_text(parameter, value, field, error) &&
           (json_string_value(value)[0] == '/' ||
            error_set(error, ERROR_INPUT, "parameter-not-absolute"));
}

static bool read_number(const Parameter *parameter, json_t *value, void *field, Error *error) {
    json_int_t number = json_integer_value(value);
    if (!json_is_integer(value) || number < parameter->min || number > parameter->max)
        return error_set(error, ERROR_INPUT, "parameter-out-of-range",
                         ARG_NUMBER("least", parameter->min), ARG_NUMBER("most", parameter->max));
    *(int *)field = (int)number;
    return true;
}

/* The text of a number, or of a list of them; or else the value itself. A new reference. */
static json_t *numbers_as_text(json_t *value) {
    bool is_list = json_is_array(value);
    Buffer text = {0};
    for (size_t i = 0; i < (is_list ? json_array_size(value) : 1); i++) {
        const json_t *item = is_list ? json_array_get(value, i) : value;
        if (!json_is_number(item)) {
            buffer_free(&text);
            return json_incref(value);
        }
        buffer_format(&text, "%s%.15g", i ? ", " : "", json_number_value(item));
    }
    json_t *line = json_string(text.length ? text.data : "none");
    buffer_free(&text);
    return line;
}

static bool read_switch(const Parameter *parameter, json_t *value, void *field, Error *error) {
    (void)parameter;
    *(bool *)field = json_is_true(value);
    return json_is_boolean(value) || error_set(error, ERROR_INPUT, "parameter-not-boolean");
}

static bool read_time(const Parameter *parameter, json_t *value, void *field, Error *error) {
    (void)parameter;
    Millis *time = field;
    double seconds = json_number_value(value);
    if (seconds > 0 && seconds * 1000 <= (double)DURATION_MAX)
        *time = (Millis)(seconds * 1000);
    else if (text_of(value) && !duration_parse(text_of(value), time))
        *time = 0;
    return *time > 0 || error_set(error, ERROR_INPUT, "parameter-not-time");
}

static bool read_names(const Parameter *parameter, json_t *value, void *field, Error *error) {
    if (parameter->min && json_array_size(value) != (size_t)parameter->min)
        return error_set(error, ERROR_INPUT, "parameter-not-two-names");
    if (!json_is_array(value) || json_array_size(value) > (size_t)parameter->max)
        return error_set(error, ERROR_INPUT, "parameter-not-names",
                         ARG_NUMBER("limit", parameter->max));
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!compose_name(json_array_get(value, i), error))
            return error_wrap(error, "in-list-item", ARG_NUMBER("item", i + 1));
    *(json_t **)field = value;
    return true;
}

static bool read_settings(const Parameter *parameter, json_t *value, void *field, Error *error) {
    (void)parameter;
    const char *key;
    json_t *setting;
    json_object_foreach(value, key, setting) {
        bool is_line = text_of(setting) && spelling_is_printable(text_of(setting));
        if (!is_line && !json_is_number(setting) && !json_is_boolean(setting) &&
            !json_is_null(setting))
            return error_set(error, ERROR_INPUT, "setting-not-scalar",
                             ARG_BYTES("key", key, spelling_excerpt(key)));
    }
    *(json_t **)field = value;
    return json_is_object(value) || error_set(error, ERROR_INPUT, "parameter-not-object");
}

bool command_args_read(CommandArgs *args, const Parameter *parameter, Error *error) {
    static bool (*const readers[])(const Parameter *, json_t *, void *, Error *) = {
        [PARAMETER_NAME] = read_name,         [PARAMETER_LINE] = read_line,
        [PARAMETER_TEXT] = read_text,         [PARAMETER_FILE] = read_file,
        [PARAMETER_NUMBER] = read_number,     [PARAMETER_SWITCH] = read_switch,
        [PARAMETER_TIME] = read_time,         [PARAMETER_NAMES] = read_names,
        [PARAMETER_SETTINGS] = read_settings, [PARAMETER_NUMBERS] = read_line,
    };
    json_t *value = json_object_get(args->request, parameter->name);
    if (parameter->type == PARAMETER_NUMBERS)
        json_object_set_new(args->request, parameter->name, value = numbers_as_text(value));
    return readers[parameter->type](parameter, value, (char *)args + parameter->offset, error) ||
           error_wrap(error, "in", ARG_TEXT("place", parameter->name));
}

bool command_args_has(const CommandArgs *args, const char *parameter) {
    const json_t *value = json_object_get(args->request, parameter);
    return value && !json_is_null(value);
}

void command_args_free(CommandArgs *args) {
    json_decref(args->request);
    *args = (CommandArgs){0};
}

char *command_setting_text(const json_t *value) {
    if (json_is_boolean(value))
        return mem_text(json_is_true(value) ? "yes" : "no");
    if (json_is_integer(value))
        return mem_format("%lld", (long long)json_integer_value(value));
    return json_is_real(value) ? mem_format("%.15g", json_real_value(value))
                               : mem_text(json_string_value(value));
}

bool command_check_key_over_http(SectionKind section, const char *key, const char *value,
                                 Error *error) {
    const Option *option = option_find(section, finals_own_key(key));
    if (option && option->scope == SCOPE_ENGINE)
        return error_set(error, ERROR_FORBIDDEN, "engine-setting-over-http",
                         ARG_TEXT("key", option->name));
    bool names_file = option && option_is_local(option) && value && !spelling_match(value, "none");
    return !names_file ||
           error_set(error, ERROR_FORBIDDEN, "setting-over-http", ARG_TEXT("key", option->name));
}
