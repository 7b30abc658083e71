#include "arbiter/support/texts.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

int texts_count(char *const *texts) {
    int count = 0;
    while (texts && texts[count])
        count++;
    return count;
}

void texts_add(char ***texts, char *text) {
    int count = texts_count(*texts);
    *texts = mem_resize(*texts, (size_t)count + 2, sizeof **texts);
    (*texts)[count] = text;
    (*texts)[count + 1] = NULL;
}

void texts_free(char **texts) {
    for (int i = 0; texts && texts[i]; i++)
        free(texts[i]);
    free(texts);
}
