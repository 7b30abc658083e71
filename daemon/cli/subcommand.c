#include "cli/subcommand.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "base/decoder.h"
#include "base/log.h"

typedef struct {
    int count;
    const char **items; /* ends with null */
} WordList;

struct Arguments {
    const Subcommand *subcommand;
    bool wants_help;
    WordList words;
    WordList values[SUBCOMMAND_MAX_FLAGS];
};

static int find_flag(const Subcommand *subcommand, const char *name, size_t length) {
    for (int i = 0; i < SUBCOMMAND_MAX_FLAGS && subcommand->flags[i].name; i++)
        if (strlen(subcommand->flags[i].name) == length &&
            strncmp(subcommand->flags[i].name, name, length) == 0)
            return i;
    return -1;
}

static const WordList *values_of(const Arguments *arguments, const char *flag) {
    int index = find_flag(arguments->subcommand, flag, strlen(flag));
    assert(index >= 0);
    return &arguments->values[index];
}

const char *arguments_word(const Arguments *arguments, int index) {
    return index < arguments->words.count ? arguments->words.items[index] : NULL;
}

const char *const *arguments_words(const Arguments *arguments) {
    return arguments->words.items;
}

bool arguments_have(const Arguments *arguments, const char *flag) {
    return values_of(arguments, flag)->count > 0;
}

const char *arguments_value(const Arguments *arguments, const char *flag, const char *fallback) {
    const WordList *values = values_of(arguments, flag);
    return values->count ? values->items[values->count - 1] : fallback;
}

const char *const *arguments_values(const Arguments *arguments, const char *flag) {
    return values_of(arguments, flag)->items;
}

bool arguments_choice(const Arguments *arguments, const char *flag, const char *const *names,
                      const char *fallback, int *choice, Error *error) {
    const char *value = arguments_value(arguments, flag, fallback);
    *choice = value ? names_find(names, value) : -1;
    if (*choice >= 0)
        return true;
    Buffer allowed = {0};
    for (int i = 0; names[i]; i++)
        buffer_format(&allowed, "%s%s", i ? ", " : "", names[i]);
    if (value)
        error_set(error, ERROR_INPUT, "flag-value-not-allowed", ARG_TEXT("flag", flag),
                  ARG_TEXT("value", value), ARG_TEXT("allowed", allowed.data));
    else
        error_set(error, ERROR_INPUT, "flag-needed", ARG_TEXT("flag", flag),
                  ARG_TEXT("allowed", allowed.data));
    buffer_free(&allowed);
    return false;
}

const char *arguments_database(const Arguments *arguments) {
    return arguments_value(arguments, "db", "gomokud.db");
}

const char *arguments_encoding(const Arguments *arguments) {
    return arguments_value(arguments, "encoding", NULL);
}

static void add_word(WordList *words, const char *word) {
    words->items[words->count++] = word;
}

/* Reads `--name`, `--name=VALUE` or `--name VALUE` at words[*at]. */
static bool read_flag(Arguments *arguments, char **words, int *at, Error *error) {
    const char *word = words[*at];
    size_t length = strcspn(word, "=");
    int index = word[1] == '-' ? find_flag(arguments->subcommand, word + 2, length - 2) : -1;
    if (index < 0)
        return error_set(error, ERROR_INPUT, "no-such-flag", ARG_BYTES("flag", word, length));
    const Flag *flag = &arguments->subcommand->flags[index];
    const char *value = word[length] ? word + length + 1 : NULL;
    if (value && !flag->value)
        return error_set(error, ERROR_INPUT, "flag-takes-no-value", ARG_TEXT("flag", flag->name));
    if (!value)
        value = flag->value ? words[++*at] : "yes";
    if (!value || !value[0])
        return error_set(error, ERROR_INPUT, "flag-needs-value", ARG_TEXT("flag", flag->name),
                         ARG_TEXT("value", flag->value));
    add_word(&arguments->values[index], value);
    return strcmp(flag->name, "encoding") != 0 || decoder_check_encoding(value, error);
}

static bool read_words(Arguments *arguments, int count, char **words, Error *error) {
    bool flags_ended = false;
    for (int at = 0; at < count && !arguments->wants_help; at++) {
        const char *word = words[at];
        if (!flags_ended && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0))
            arguments->wants_help = true;
        else if (flags_ended || arguments->subcommand->reads_own_flags || word[0] != '-' ||
                 !word[1])
            add_word(&arguments->words, word);
        else if (strcmp(word, "--") == 0)
            flags_ended = true;
        else if (!read_flag(arguments, words, &at, error))
            return false;
    }
    return true;
}

static bool check_word_count(const Arguments *arguments, Error *error) {
    const Subcommand *subcommand = arguments->subcommand;
    if (arguments->words.count < subcommand->min_words)
        return error_set(error, ERROR_INPUT, "argument-missing");
    if (arguments->words.count > subcommand->max_words)
        return error_set(error, ERROR_INPUT, "word-too-many",
                         ARG_TEXT("word", arguments->words.items[subcommand->max_words]));
    return true;
}

static void print_help(const Subcommand *subcommand) {
    printf("usage: gomokud %s %s\n\n%s\n\n", subcommand->name, subcommand->usage,
           subcommand->summary);
    if (subcommand->details)
        printf("%s\n\n", subcommand->details);
    if (subcommand->print_more_help)
        subcommand->print_more_help();
    for (int i = 0; i < SUBCOMMAND_MAX_FLAGS && subcommand->flags[i].name; i++) {
        const Flag *flag = &subcommand->flags[i];
        int width = printf("  --%s %s", flag->name, flag->value ? flag->value : "");
        printf("%*s%s\n", width < 22 ? 22 - width : 1, "", flag->help);
    }
    printf("  %-20s%s\n", "--help", "show this text");
}

static int run_parsed(Arguments *arguments, int count, char **words) {
    const Subcommand *subcommand = arguments->subcommand;
    Error error = {0};
    if (!read_words(arguments, count, words, &error) ||
        (!arguments->wants_help && !check_word_count(arguments, &error))) {
        error_wrap(&error, "with-usage", ARG_TEXT("command", subcommand->name),
                   ARG_TEXT("usage", subcommand->usage));
        return log_error(&error);
    }
    if (arguments->wants_help)
        print_help(subcommand);
    else if (!subcommand->run(arguments, &error))
        return log_error(&error);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return 0;
    log_say("cannot-write-output", ARG_TEXT("why", strerror(errno)));
    return EXIT_MACHINE_FAILED;
}

int subcommand_main(const Subcommand *subcommand, int count, char **words) {
    Arguments arguments = {.subcommand = subcommand};
    size_t room = (size_t)count + 1;
    const char **lists = mem_new(room * (SUBCOMMAND_MAX_FLAGS + 1), sizeof *lists);
    arguments.words.items = lists;
    for (size_t i = 0; i < SUBCOMMAND_MAX_FLAGS; i++)
        arguments.values[i].items = lists + (i + 1) * room;
    int status = run_parsed(&arguments, count, words);
    free(lists);
    return status;
}
