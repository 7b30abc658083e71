/* The types of option whose fields own text. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "base/text.h"
#include "config/option/command.h"
#include "config/option/name_list.h"
#include "config/option/option.h"
#include "config/spelling.h"

static void release_text(void *field) {
    free(*(char **)field);
}

static bool parse_name(Slot slot, const char *text, Error *error) {
    char *name = spelling_to_name(text, error);
    *(char **)slot.field = name;
    return name != NULL;
}

static void write_text(Slot slot, Buffer *out) {
    buffer_add(out, *(char **)slot.field);
}

static void describe_name(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-name", ARG_NUMBER("most", NAME_MAX_CHARACTERS));
}

const OptionType name_type = {sizeof(char *), parse_name, write_text, describe_name, release_text};

static bool parse_shell(Slot slot, const char *text, Error *error) {
    if (!*spelling_skip_space(text))
        return option_refuse_value(slot, text, error);
    *(char **)slot.field = mem_text(text);
    return true;
}

static void describe_shell(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-shell");
}

const OptionType shell_type = {sizeof(char *), parse_shell, write_text, describe_shell,
                               release_text};

/* Each must be a player's, which is checked once all are known. */
static bool parse_names(Slot slot, const char *text, Error *error) {
    if (!*spelling_skip_space(text))
        return option_refuse_value(slot, text, error);
    char *composed = text_compose(text);
    char **names = name_list_split(composed);
    *(char **)slot.field = name_list_join(names);
    texts_free(names);
    free(composed);
    return true;
}

static void describe_names(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-names");
}

const OptionType names_type = {sizeof(char *), parse_names, write_text, describe_names,
                               release_text};

/* Leaves out "." and doubled slashes. ".." stays, since it may follow a symbolic link. */
static void add_path_parts(Buffer *path, const char *parts) {
    while (*parts) {
        size_t length = strcspn(parts, "/");
        if (length > 1 || (length == 1 && *parts != '.'))
            buffer_format(path, "/%.*s", (int)length, parts);
        parts += length + (parts[length] == '/');
    }
}

static bool parse_path(Slot slot, const char *text, Error *error) {
    if (!*text)
        return option_refuse_value(slot, text, error);
    Buffer path = {0};
    if (*text != '/')
        add_path_parts(&path, slot.folder);
    add_path_parts(&path, text);
    if (!path.length)
        buffer_add_char(&path, '/');
    *(char **)slot.field = buffer_take(&path);
    return true;
}

/* Relative where it can be, so that moving the tournament's folder changes no setting. */
static void write_path(Slot slot, Buffer *out) {
    const char *path = *(char **)slot.field;
    size_t length = strlen(slot.folder);
    if (strncmp(path, slot.folder, length) != 0 || (path[length] && path[length] != '/'))
        buffer_add(out, path);
    else if (!path[length] ||
             (slot.option->zero && spelling_match(slot.option->zero, path + length + 1)))
        buffer_format(out, ".%s", path + length);
    else
        buffer_add(out, path + length + 1);
}

static void describe_path(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-path");
}

const OptionType path_type = {sizeof(char *), parse_path, write_path, describe_path, release_text};

static bool parse_command(Slot slot, const char *text, Error *error) {
    char **words = command_split(text, error);
    *(char ***)slot.field = words;
    return words != NULL;
}

static void write_command(Slot slot, Buffer *out) {
    command_write(out, *(char ***)slot.field);
}

static void describe_command(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-command");
}

static void release_command(void *field) {
    texts_free(*(char ***)field);
}

const OptionType command_type = {sizeof(char **), parse_command, write_command, describe_command,
                                 release_command};

static bool parse_member(Slot slot, const char *text, Error *error) {
    const char *member = option_member(slot.option, slot.key);
    if (!*member || strpbrk(member, " \t="))
        return error_set(error, ERROR_INPUT, "key-needs-member", ARG_EXCERPT("key", slot.key),
                         ARG_TEXT("form", slot.option->name));
    pairs_set(slot.field, member, mem_text(text));
    return true;
}

static void describe_member(const Option *option, Sentence *allowed) {
    (void)option;
    sentence_set(allowed, "allowed-text");
}

static void release_family(void *field) {
    pairs_free(field);
}

/* A family has no one value to write: settings_of() gives each member a row. */
const OptionType family_type = {sizeof(Pairs), parse_member, NULL, describe_member, release_family};

static bool parse_birth(Slot slot, const char *text, Error *error) {
    char *end;
    long year = strlen(text) == 4 ? strtol(text, &end, 10) : 0;
    Date date = year && !*end && date_make((int)year, 1, 1) ? (int)year * 10000 : 0;
    if (!date && !date_type.parse((Slot){.option = slot.option, .field = &date}, text, error))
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
