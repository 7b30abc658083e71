/* The types of option for dates, and for what a roster says of a person. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "base/text.h"
#include "config/option/option.h"

static bool read_date(Slot slot, const char *text, Date *date, Error *error) {
    DateReading reading = date_read(text, DAY_ORDER_UNKNOWN, date);
    if (reading != DATE_AMBIGUOUS)
        return reading == DATE_VALID || option_refuse_value(slot, text, error);
    Date one, other;
    date_read(text, DAY_FIRST, &one);
    date_read(text, MONTH_FIRST, &other);
    return error_set(error, ERROR_INPUT, "date-ambiguous", ARG_TEXT("key", slot.option->name),
                     ARG_TEXT("one", date_text(one).text),
                     ARG_TEXT("other", date_text(other).text));
}

static bool parse_date(Slot slot, const char *text, Error *error) {
    return read_date(slot, text, slot.field, error);
}

static void write_date(Slot slot, Buffer *out) {
    buffer_add(out, date_text(*(Date *)slot.field).text);
}

static void describe_date(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-date");
}

const OptionType date_type = {sizeof(Date), parse_date, write_date, describe_date, NULL};

static void write_text(Slot slot, Buffer *out) {
    buffer_add(out, *(char **)slot.field);
}

static void release_text(void *field) {
    free(*(char **)field);
}

static bool parse_birth(Slot slot, const char *text, Error *error) {
    char *end;
    long year = strlen(text) == 4 ? strtol(text, &end, 10) : 0;
    Date date = year && !*end && date_make((int)year, 1, 1) ? (int)year * 10000 : 0;
    if (!date && !read_date(slot, text, &date, error))
        return false;
    *(char **)slot.field = mem_text(date_text(date).text);
    return true;
}

static void describe_birth(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-birth");
}

const OptionType birth_type = {sizeof(char *), parse_birth, write_text, describe_birth,
                               release_text};

static bool parse_sex(Slot slot, const char *text, Error *error) {
    static const char *const male[] = {"m", "male", "man", "men", "boy", "boys", "nam", NULL};
    static const char *const female[] = {"f",    "w",     "female", "woman", "women",
                                         "girl", "girls", "nu",     NULL};
    char *word = text_fold(text);
    const char *sex = names_find(male, word) >= 0     ? "M"
                      : names_find(female, word) >= 0 ? "F"
                                                      : NULL;
    free(word);
    *(char **)slot.field = mem_text(sex);
    return sex || option_refuse_value(slot, text, error);
}

static void describe_sex(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-sex");
}

const OptionType sex_type = {sizeof(char *), parse_sex, write_text, describe_sex, release_text};
