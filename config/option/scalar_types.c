/* The types of option whose fields own no memory. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/names.h"
#include "arbiter/tournament/groups.h"
#include "base/file.h"
#include "config/option/option.h"
#include "config/option/quantity.h"
#include "config/spelling.h"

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

static void describe_choice(const Option *option, Sentence *allowed) {
    *allowed = spelling_alternatives(option->choices);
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

static void describe_yes_no(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-yes-no");
}

const OptionType yes_no_type = {sizeof(bool), parse_yes_no, write_yes_no, describe_yes_no, NULL};

static bool read_digits(const char *text, uint64_t *number) {
    if (!*text || text[strspn(text, "0123456789")])
        return false;
    errno = 0;
    *number = strtoumax(text, NULL, 10);
    return errno == 0;
}

/* Also by number, and after the word that a spreadsheet may have before it. */
static bool parse_group(Slot slot, const char *text, Error *error) {
    static const char *const words[] = {"group", "pool", "bảng", "bẢng", "bang", NULL};
    const char *name = text;
    for (const char *const *word = words; *word; word++)
        if (strncasecmp(text, *word, strlen(*word)) == 0)
            name = spelling_skip_space(text + strlen(*word));
    uint64_t number = 0;
    bool is_number = read_digits(name, &number);
    for (int group = 1; group <= MAX_GROUPS; group++)
        if (is_number ? number == (uint64_t)group : spelling_match(group_name(group), name)) {
            *(int *)slot.field = group;
            return true;
        }
    return option_refuse_value(slot, text, error);
}

static void write_group(Slot slot, Buffer *out) {
    buffer_add(out, group_name(*(int *)slot.field));
}

static void describe_group(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-group");
}

const OptionType group_type = {sizeof(int), parse_group, write_group, describe_group, NULL};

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

static void describe_number(const Option *option, Sentence *allowed) {
    sentence_set(allowed, "allowed-whole-number", ARG_NUMBER("least", option->min),
                 ARG_NUMBER("most", option->max));
}

const OptionType number_type = {sizeof(int), parse_number, write_number, describe_number, NULL};

static bool parse_seed(Slot slot, const char *text, Error *error) {
    return read_digits(text, slot.field) || option_refuse_value(slot, text, error);
}

static void write_seed(Slot slot, Buffer *out) {
    buffer_format(out, "%" PRIu64, *(uint64_t *)slot.field);
}

static void describe_seed(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-whole-number", ARG_NUMBER("least", 0),
                 ARG_TEXT("most", "18446744073709551615"));
}

const OptionType seed_type = {sizeof(uint64_t), parse_seed, write_seed, describe_seed, NULL};

static void describe_range(Sentence *allowed, const char *code, void write(Buffer *, int64_t),
                           int64_t least, int64_t most) {
    Buffer from = {0}, to = {0};
    write(&from, least);
    write(&to, most);
    sentence_set(allowed, code, ARG_TEXT("least", from.data), ARG_TEXT("most", to.data));
    buffer_free(&from);
    buffer_free(&to);
}

static bool parse_duration(Slot slot, const char *text, Error *error) {
    Millis *duration = slot.field;
    if (duration_parse(text, duration) && *duration >= slot.option->min)
        return true;
    return option_refuse_value(slot, text, error) || error_wrap(error, "how-to-write-time");
}

static void write_duration(Slot slot, Buffer *out) {
    duration_write(out, *(Millis *)slot.field);
}

static void describe_duration(const Option *option, Sentence *allowed) {
    describe_range(allowed, "allowed-time", duration_write, option->min, DURATION_MAX);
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

static void describe_size(const Option *option, Sentence *allowed) {
    describe_range(allowed, "allowed-size", size_write, (int64_t)option->min * KIB,
                   (int64_t)option->max * KIB);
}

const OptionType size_type = {sizeof(int64_t), parse_size, write_size, describe_size, NULL};
