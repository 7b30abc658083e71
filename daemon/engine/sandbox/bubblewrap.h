/* bubblewrap, and the parts of its command line that engines and commands share. */
#pragma once

#include "arbiter/support/error.h"
#include "engine/sandbox/view.h"

#define BUBBLEWRAP_PRIVATE "/private"
#define BUBBLEWRAP_ADD(words, ...) texts_add_copies(words, (const char *[]){__VA_ARGS__, NULL})

enum { BUBBLEWRAP_OVERHEAD_MIB = 8 }; /* itself and the sandbox's init */

/* Its path, to free(). */
char *bubblewrap_find(Error *error);
/* Whether it can make a sandbox here, and if asked a quota too. It blocks. */
bool bubblewrap_try(const char *bwrap, bool with_quota, Error *error);

/* A command line, for texts_free(), that shows the view and the private folder. The variables are
 * KEY=VALUE. More options may follow. */
char **bubblewrap_begin(const char *bwrap, const View *view, const char *private_folder,
                        char *const *variables);
/* Ends it with the program's own words. */
void bubblewrap_end(char ***words, const View *view, char *const *program);
