/* Enumerations and their words. A list of names is indexed by the enumeration and ends with null.
 */
#pragma once

/* The index of `word` in `names`, in any letter case, or -1. */
int names_find(const char *const *names, const char *word);
