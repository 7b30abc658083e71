/* The types of option whose fields own no memory. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "arbiter/support/names.h"
#include "base/file.h"
#include "config/option/option.h"
#include "config/option/quantity.h"
#include "config/spelling.h"
#include "words/words.h"

static bool parse_choice(Slot slot, const char *text, Error *error) {
    for (int i = 0; slot.option->choices[i]; i++)
        if (spelling_match(slot.option->choices[i], text)) {
            *(int *)slot.field = i;
            return true;
        }
    return option_refuse_value(slot, text, error);
}

static void write_choice(Slot slot, Buffer *out) {
    buffer_add(out, slot.option->choices[*(int *)slot.field]);
}

static void describe_choice(const Option *option, Buffer *out) {
    spelling_add_list(out, option->choices);
}

const OptionType choice_type = {sizeof(int), parse_choice, write_choice, describe_choice, NULL};

static bool parse_yes_no(Slot slot, const char *text, Error *error) {
    static const char *const pairs[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    int found = names_find(pairs, text);
    *(bool *)slot.field = found % 2 == 1;
    return found >= 0 || option_refuse_value(slot, text, error);
}

static void write_yes_no(Slot slot, Buffer *out) {
    buffer_add(out, *(bool *)slot.field ? "yes" : "no");
}

static void describe_yes_no(const Option *option, Buffer *out) {
    (void)option;
    buffer_add(out, "yes or no");
}

const OptionType yes_no_type = {sizeof(bool), parse_yes_no, write_yes_no, describe_yes_no, NULL};

static bool read_digits(const char *text, uint64_t *number) {
    if (!*text || text[strspn(text, "0123456789")])
        return false;
    errno = 0;
    *number = strtoumax(text, NULL, 10);
    return errno == 0;
}

static bool parse_number(Slot slot, const char *text, Error *error) {
    uint64_t number;
    if (!read_digits(text, &number) || number < (uint64_t)slot.option->min ||
        number > (uint64_t)slot.option->max)
        return option_refuse_value(slot, text, error);
    *(int *)slot.field = (int)number;
    return true;
}

static void write_number(Slot slot, Buffer *out) {
    buffer_add_number(out, *(int *)slot.field);
}

static void describe_number(const Option *option, Buffer *out) {
    buffer_format(out, "a whole number from %d to %d", option->min, option->max);
}

const OptionType number_type = {sizeof(int), parse_number, write_number, describe_number, NULL};

static bool parse_seed(Slot slot, const char *text, Error *error) {
    return read_digits(text, slot.field) || option_refuse_value(slot, text, error);
}

static void write_seed(Slot slot, Buffer *out) {
    buffer_format(out, "%" PRIu64, *(uint64_t *)slot.field);
}

static void describe_seed(const Option *option, Buffer *out) {
    (void)option;
    buffer_format(out, "a whole number from 0 to %" PRIu64, UINT64_MAX);
}

const OptionType seed_type = {sizeof(uint64_t), parse_seed, write_seed, describe_seed, NULL};

static bool parse_duration(Slot slot, const char *text, Error *error) {
    Millis *duration = slot.field;
    if (duration_parse(text, duration) && *duration >= slot.option->min)
        return true;
    Error refusal;
    option_refuse_value(slot, text, &refusal);
    return error_input(error,
                       "%s; write it like 500ms, 1.5s, 3m or 1h, in whole milliseconds and "
                       "with no thousands separator",
                       words_english(&refusal.sentence).text);
}

static void write_duration(Slot slot, Buffer *out) {
    duration_write(out, *(Millis *)slot.field);
}

static void describe_duration(const Option *option, Buffer *out) {
    buffer_add(out, "a time from ");
    duration_write(out, option->min);
    buffer_add(out, " to ");
    duration_write(out, DURATION_MAX);
}

const OptionType duration_type = {sizeof(Millis), parse_duration, write_duration, describe_duration,
                                  NULL};

static bool parse_size(Slot slot, const char *text, Error *error) {
    int64_t *bytes = slot.field;
    return (size_parse(text, bytes) && *bytes >= (int64_t)slot.option->min * KIB &&
            *bytes <= (int64_t)slot.option->max * KIB) ||
           option_refuse_value(slot, text, error);
}

static void write_size(Slot slot, Buffer *out) {
    size_write(out, *(int64_t *)slot.field);
}

static void describe_size(const Option *option, Buffer *out) {
    buffer_add(out, "a size with its unit, from ");
    size_write(out, (int64_t)option->min * KIB);
    buffer_add(out, " to ");
    size_write(out, (int64_t)option->max * KIB);
}

const OptionType size_type = {sizeof(int64_t), parse_size, write_size, describe_size, NULL};
