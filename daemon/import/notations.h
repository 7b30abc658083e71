/* The games in a file's text, whichever notation it is in. Each function that reads tells the
 * visitor of what is bad, and returns false only if the visitor stops. */
#pragma once

#include "import/imported_game.h"

typedef enum {
    NOTATION_UNKNOWN,
    NOTATION_JSONL,
    NOTATION_SGF,
    NOTATION_PSQ,
    NOTATION_PGN,
    NOTATION_TRF,
    NOTATION_RESULTS, /* a spreadsheet's */
} Notation;

/* Its first lines are enough. */
Notation notation_of(const char *text);
/* A file's whole decoded text, which it may change. */
bool notation_read_text(const char *path, char *text, bool flips, const SourceVisitor *visitor);
/* One line of jsonl, which may be blank. */
bool notation_read_record(FileLine place, const char *line, const SourceVisitor *visitor);
