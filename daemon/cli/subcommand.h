/* What a subcommand is: its usage, its flags and the function that runs it. One parser reads the
 * command line for all of them, and writes their --help. */
#pragma once

#include <stdbool.h>

#include "arbiter/support/error.h"

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* its name in the help, such as "PATH"; null for a switch */
    const char *help;
} Flag;

enum { SUBCOMMAND_MAX_FLAGS = 16, ANY_NUMBER = 1 << 30 };

typedef struct Arguments Arguments;

typedef struct {
    const char *name;
    const char *usage;             /* what follows the name */
    const char *summary;           /* one line */
    const char *details;           /* a paragraph for --help, or null */
    void (*print_more_help)(void); /* what follows that paragraph, or null */
    bool reads_own_flags;          /* all but --help are words to it */
    int min_words, max_words;
    Flag flags[SUBCOMMAND_MAX_FLAGS];
    /* Its error is printed, and its kind becomes the exit status. */
    bool (*run)(const Arguments *arguments, Error *error);
} Subcommand;

#define DATABASE_FLAG \
    { "db", "PATH", "the database (default: gomokud.db)" }
#define ENCODING_FLAG \
    { "encoding", "NAME", "of the input, such as Windows-1258 (default: UTF-8 or UTF-16)" }
#define FLIP_FLAG \
    { "flip", NULL, "count the rows of SGF and .psq from the top, as board viewers do" }
#define ACCEPT_CHANGES_FLAG \
    { "accept-changes", NULL, "go on although settings, book or engines have changed" }

/* Word number `index` (from 0) of those that are not flags, or null. */
const char *arguments_word(const Arguments *arguments, int index);
/* All of them, ending with null. */
const char *const *arguments_words(const Arguments *arguments);
bool arguments_have(const Arguments *arguments, const char *flag);
/* The flag's last value, or `fallback`. */
const char *arguments_value(const Arguments *arguments, const char *flag, const char *fallback);
/* All its values, ending with null. */
const char *const *arguments_values(const Arguments *arguments, const char *flag);
/* The index in `names` of the flag's value. Without a `fallback` the flag is required. */
bool arguments_choice(const Arguments *arguments, const char *flag, const char *const *names,
                      const char *fallback, int *choice, Error *error);
const char *arguments_database(const Arguments *arguments);
/* That of ENCODING_FLAG, which the parser has checked; or null. */
const char *arguments_encoding(const Arguments *arguments);

/* Reads the words after the subcommand's name, runs it, and returns the exit status. */
int subcommand_main(const Subcommand *subcommand, int count, char **words);
