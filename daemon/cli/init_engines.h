/* What `init --engines` makes of a folder: programs, engines' own folders, and archives. */
#pragma once

#include "config/template.h"

/* Gives each engine's name and the lines of its section, for discover_free(). An archive becomes
 * an author's first version if the template has authors; otherwise it is unpacked and built, in the
 * sandbox, into a folder beside it. */
bool init_list_engines(const char *folder, const char *base, const TemplateTerms *terms,
                       Pairs *sections, Error *error);
