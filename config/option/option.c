#include "config/option/option.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/memory.h"
#include "config/spelling.h"

bool option_belongs_in(const Option *option, SectionKind section) {
    if (section == SECTION_TOURNAMENT || option->scope == SCOPE_TOURNAMENT)
        return section == SECTION_TOURNAMENT && option->scope == SCOPE_TOURNAMENT;
    return option->scope == SCOPE_PLAYER || section != SECTION_HUMAN;
}

bool option_is_local(const Option *option) {
    return option->type == &path_type || option->type == &command_type ||
           strcmp(option->name, "submissions") == 0;
}

bool option_suits(const Option *option, Format format) {
    return !option->formats || option->formats & 1U << format;
}

static size_t family_prefix_length(const Option *option) {
    return strcspn(option->name, ".") + 1;
}

static bool is_called(const Option *option, const char *key) {
    if (option->type == &family_type)
        return strncasecmp(option->name, key, family_prefix_length(option)) == 0;
    return spelling_match(option->name, key);
}

const Option *option_find(SectionKind section, const char *key) {
    for (const Option *option = options; option->name; option++)
        if (option_belongs_in(option, section) && is_called(option, key))
            return option;
    return NULL;
}

const char *option_member(const Option *option, const char *key) {
    return option->type == &family_type ? key + family_prefix_length(option) : "";
}

/* An array to free(), which ends with null. */
static const char **keys_of(SectionKind section) {
    int count = 0;
    const char **keys = mem_append(NULL, count, sizeof *keys);
    for (const Option *option = options; option->name; option++)
        if (option_belongs_in(option, section)) {
            keys[count++] = option->name;
            keys = mem_append(keys, count, sizeof *keys);
        }
    return keys;
}

bool option_refuse_key(SectionKind section, const char *key, Error *error) {
    if (option_find(SECTION_TOURNAMENT, key))
        return error_set(error, ERROR_INPUT, "key-of-tournament", ARG_TEXT("key", key));
    if (option_find(SECTION_ENGINE, key))
        return error_set(error, ERROR_INPUT, "key-of-engine", ARG_EXCERPT("key", key));
    const char **keys = keys_of(section);
    Sentence hint = spelling_suggestion(key, keys), known = spelling_alternatives(keys);
    error_set(error, ERROR_INPUT, "unknown-key", ARG_EXCERPT("key", key),
              ARG_SENTENCE("hint", &hint), ARG_SENTENCE("keys", &known));
    free(keys);
    return false;
}

Slot option_slot(const Option *option, const void *owner, const char *folder) {
    assert(option->size == option->type->size);
    return (Slot){option, (char *)owner + option->offset, option->name, folder};
}

static void clear(Slot slot) {
    if (slot.option->type->release)
        slot.option->type->release(slot.field);
    memset(slot.field, 0, slot.option->size);
}

bool option_set(Slot slot, const char *text, Error *error) {
    const Option *option = slot.option;
    if (!spelling_is_printable(text) || !spelling_is_printable(slot.key))
        return error_set(error, ERROR_INPUT, "value-not-printable", ARG_EXCERPT("key", slot.key));
    if (option->type != &family_type)
        clear(slot);
    return (option->zero && spelling_match(option->zero, text)) ||
           option->type->parse(slot, text, error);
}

static bool is_zeroed(Slot slot) {
    const char *bytes = slot.field;
    for (size_t i = 0; i < slot.option->size; i++)
        if (bytes[i])
            return false;
    return true;
}

void option_write(Slot slot, Buffer *out) {
    if (slot.option->zero && is_zeroed(slot))
        buffer_add(out, slot.option->zero);
    else
        slot.option->type->write(slot, out);
}

Sentence option_describe(const Option *option) {
    Sentence allowed;
    option->type->describe(option, &allowed);
    if (option->zero)
        sentence_set(&allowed, "allowed-or-word", ARG_SENTENCE("allowed", &allowed),
                     ARG_TEXT("word", option->zero));
    return allowed;
}

bool option_refuse_value(Slot slot, const char *text, Error *error) {
    const Option *option = slot.option;
    Sentence allowed = option_describe(option);
    if (!*text)
        return error_set(error, ERROR_INPUT, "value-missing", ARG_TEXT("key", option->name),
                         ARG_SENTENCE("allowed", &allowed));
    Sentence hint = option->choices ? spelling_suggestion(text, option->choices) : (Sentence){0};
    return error_set(error, ERROR_INPUT, "value-not-allowed", ARG_TEXT("key", option->name),
                     ARG_EXCERPT("value", text), ARG_SENTENCE("hint", &hint),
                     ARG_SENTENCE("allowed", &allowed));
}

void options_release(SectionKind section, void *owner) {
    for (const Option *option = options; option->name; option++)
        if (option_belongs_in(option, section))
            clear(option_slot(option, owner, NULL));
}
