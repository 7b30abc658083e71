/* The types of option that hold fractions, or several values. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "config/option/option.h"

/* Commas, semicolons and spaces all separate. Where the text has another separator, a comma between
 * two digits is a decimal one: "0,5" is two numbers, and so is "0, 2,5". */
static char **split_list(const char *text, bool has_fractions) {
    bool keeps_commas = has_fractions && strpbrk(text, " \t;");
    char **items = NULL;
    for (text += strspn(text, " \t;,"); *text; text += strspn(text, " \t;,")) {
        size_t length = strcspn(text, " \t;,");
        if (keeps_commas && text[length] == ',' && text[length + 1] >= '0' &&
            text[length + 1] <= '9')
            length += 1 + strcspn(text + length + 1, " \t;,");
        texts_add(&items, mem_format("%.*s", (int)length, text));
        text += length;
    }
    return items;
}

static bool read_fraction(const Option *option, const char *text, double *number) {
    if (strcmp(text, "½") == 0)
        text = "0.5";
    char *copy = mem_text(text), *comma = strchr(copy, ','), *end;
    if (comma)
        *comma = '.';
    *number = strtod(copy, &end);
    bool is_number = end > copy && !*end && !copy[strspn(copy, "+-.0123456789")];
    free(copy);
    return is_number && *number >= option->min && *number <= option->max;
}

static int count_fractions(const Option *option) {
    return (int)(option->size / sizeof(double));
}

static bool parse_fractions(Slot slot, const char *text, Error *error) {
    int count = count_fractions(slot.option);
    double *numbers = slot.field;
    if (count == 1)
        return read_fraction(slot.option, text, numbers) || option_refuse_value(slot, text, error);
    char **items = split_list(text, true);
    bool valid = texts_count(items) == count;
    for (int i = 0; valid && i < count; i++)
        valid = read_fraction(slot.option, items[i], &numbers[i]);
    texts_free(items);
    return valid || option_refuse_value(slot, text, error);
}

static void write_fractions(Slot slot, Buffer *out) {
    for (int i = 0; i < count_fractions(slot.option); i++) {
        buffer_format(out, "%s%.12f", i ? ", " : "", ((double *)slot.field)[i]);
        while (out->data[out->length - 1] == '0')
            out->length--;
        out->length -= out->data[out->length - 1] == '.';
        out->data[out->length] = '\0';
    }
}

static void describe_fractions(const Option *option, Sentence *allowed) {
    static const char *const codes[] = {"allowed-number", "allowed-two-numbers",
                                        "allowed-three-numbers"};
    sentence_set(allowed, codes[count_fractions(option) - 1], ARG_NUMBER("least", option->min),
                 ARG_NUMBER("most", option->max));
}

#define FRACTIONS(count) \
    { (count) * sizeof(double), parse_fractions, write_fractions, describe_fractions, NULL }
const OptionType fraction_type = FRACTIONS(1);
const OptionType two_fractions_type = FRACTIONS(2);
const OptionType three_fractions_type = FRACTIONS(3);

static const OptionType *item_type(const Option *option) {
    return option->choices ? &choice_type : &number_type;
}

static Slot item_slot(Slot list, int index) {
    list.field = &((ShortList *)list.field)->items[index];
    return list;
}

static bool parse_list(Slot slot, const char *text, Error *error) {
    ShortList *list = slot.field;
    char **items = split_list(text, false);
    int count = texts_count(items);
    bool valid =
        (count > 0 && count <= SHORT_LIST_LENGTH) || option_refuse_value(slot, text, error);
    for (; valid && list->count < count; list->count++)
        valid =
            item_type(slot.option)->parse(item_slot(slot, list->count), items[list->count], error);
    texts_free(items);
    return valid;
}

static void write_list(Slot slot, Buffer *out) {
    for (int i = 0; i < ((ShortList *)slot.field)->count; i++) {
        buffer_add(out, i ? ", " : "");
        item_type(slot.option)->write(item_slot(slot, i), out);
    }
}

static void describe_list(const Option *option, Sentence *allowed) {
    item_type(option)->describe(option, allowed);
    sentence_set(allowed, "allowed-list", ARG_NUMBER("most", SHORT_LIST_LENGTH),
                 ARG_SENTENCE("item", allowed));
}

const OptionType list_type = {sizeof(ShortList), parse_list, write_list, describe_list, NULL};
