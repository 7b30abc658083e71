/* Several names in one value, as `avoid` has them. */
#pragma once

#include <jansson.h>

/* The names, for texts_free(). A null text has none. */
char **name_list_split(const char *text);
/* The one spelling of that list, to free(). */
char *name_list_join(char *const *names);
/* The list with each name that is a key of `new_names` replaced by its value, or left out if that
 * is null. To free(); "none" if no name is left. */
char *name_list_replace(const char *text, const json_t *new_names);
