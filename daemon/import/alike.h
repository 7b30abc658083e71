/* Names that may be one player's: they differ only in letter case, accents, punctuation, the order
 * of their words, or one slip in typing a letter. Names with other digits are never alike. The time
 * taken grows with the number of names, not with that of their pairs. */
#pragma once

typedef void AlikeVisitor(void *context, const char *name, const char *earlier);

/* Visits each name from `first_new` on that is like an earlier one, once. */
void alike_find(char *const *names, int count, int first_new, AlikeVisitor *visit, void *context);
