/* What c-gomoku-cli would print and write, from the news of an ordinary run.
 *
 * A table takes its next game before the last is durable, and games finish in any order. But a
 * worker's lines must come in turn, the files are in the order of the games, and so is a test. */
#pragma once

#include "cli/compat/flags.h"
#include "tournament/event.h"

typedef struct CompatOutput CompatOutput;

/* Opens the files. It borrows its arguments; `names` has one for each entry. */
CompatOutput *compat_output_new(const CompatFlags *flags, char *const *names, const Event *event,
                                Error *error);
void compat_output_assigned(CompatOutput *self, int table, const GameRecord *record);
/* Fails if a file cannot be written, or as -fatalerror asks. */
bool compat_output_finished(CompatOutput *self, const GameRecord *record, Error *error);
/* Writes the games that still waited for an earlier one, and frees it. Null is allowed. */
bool compat_output_end(CompatOutput *self, Error *error);
