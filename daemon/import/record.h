/* Reads back the JSON record that report/games/record.c writes, and those of other programs. */
#pragma once

#include "import/imported_game.h"

/* A line of jsonl. */
bool record_read(ImportedGame *imported, const char *line, Error *error);
/* Adds what the sheet's note says, where it has one. The sheet's own names and result stand. */
bool record_read_note(ImportedGame *imported, Error *error);
