/* Several names in one value, as `avoid` has them. */
#pragma once

/* The names, for texts_free(). A null text has none. */
char **name_list_split(const char *text);
/* The one spelling of that list, to free(). */
char *name_list_join(char *const *names);
