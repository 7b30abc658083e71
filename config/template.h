/* The commented tournament files that `gomokud init` starts from. Each is a file in templates/, in
 * which @PLAYERS@ stands before the engines that found ones replace, and @MATCH@ for a match or a
 * round robin, whichever the number of players calls for. */
#pragma once

#include "arbiter/support/embedded.h"
#include "config/config.h"

/* Its names, ending with null. */
extern const char *const template_names[];

/* Small engines for authors to start from. */
extern const EmbeddedFile config_starters[];

typedef struct {
    GameRules game;
    bool takes_submissions;
} TemplateTerms;

TemplateTerms template_terms(const char *name);
/* The file's text, to free(), with the `engines` (name to the lines of its section) if there are
 * any. It is checked as if it stood at `path` in `folder`. */
char *template_fill(const char *name, const Pairs *engines, const char *path, const char *folder,
                    Error *error);
