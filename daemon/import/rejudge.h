/* Plays an imported game again, and compares its stones with its recorded result. It needs no
 * database, so either of an import's two threads can do it. */
#pragma once

#include "import/imported_game.h"

typedef struct {
    bool has_forced, has_usual;
    Rule forced; /* for every game */
    Rule usual;  /* the first guess for one that names none */
} RuleChoice;

/* Fills in the game's judgment, unless that has been done. Its actions always replay. */
void rejudge(const RuleChoice *choice, ImportedGame *imported);
