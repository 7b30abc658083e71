/* The files that c-gomoku-cli's flags ask for. They grow by whole games. */
#pragma once

#include "cli/compat/flags.h"
#include "cli/compat/game_text.h"

typedef struct CompatFiles CompatFiles;

/* It borrows the flags. The logs and compressed samples start afresh, unless the run `goes_on`. */
CompatFiles *compat_files_open(const CompatFlags *flags, bool goes_on, Error *error);
/* A game that is not `kept` goes only to its worker's log. */
bool compat_files_add(CompatFiles *files, const CompatGame *game, bool is_kept, Error *error);
/* Null is allowed. */
bool compat_files_close(CompatFiles *files, Error *error);
