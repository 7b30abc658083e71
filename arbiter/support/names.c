#include "arbiter/support/names.h"

#include <strings.h>

int names_find(const char *const *names, const char *word) {
    for (int i = 0; names[i]; i++)
        if (strcasecmp(names[i], word) == 0)
            return i;
    return -1;
}
