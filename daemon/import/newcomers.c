#include "import/newcomers.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "import/alike.h"
#include "store/imports.h"

enum { MOST_PAIRS_NOTED = 500 };

static void add_name(void *context, const char *name) {
    Newcomers *newcomers = context;
    newcomers->names =
        (char **)mem_append((void *)newcomers->names, newcomers->count, sizeof(char *));
    newcomers->names[newcomers->count++] = mem_text(name);
    lookup_set(&newcomers->indexes, name, newcomers->count);
}

bool newcomers_open(Newcomers *newcomers, Store *database, Error *error) {
    bool done = store_each_known_name(database, add_name, newcomers, error);
    newcomers->known_count = newcomers->count;
    return done;
}

void newcomers_add(Newcomers *newcomers, const char *name) {
    int number = lookup_get(&newcomers->indexes, name);
    if (!number)
        add_name(newcomers, name);
    else if (number <= newcomers->known_count)
        matched_names_add(&newcomers->returning, MATCHED_MEMBER, name);
}

typedef struct {
    Sentences *notes;
    int count;
} AlikePairs;

static void note_pair(void *context, const char *name, const char *earlier) {
    AlikePairs *pairs = context;
    if (++pairs->count <= MOST_PAIRS_NOTED)
        sentences_add(pairs->notes, "import-names-alike", ARG_TEXT("player", name),
                      ARG_TEXT("other", earlier));
}

void newcomers_tell(Newcomers *newcomers, bool of_returning, Sentences *notes) {
    matched_names_tell(&newcomers->returning, of_returning ? notes : NULL);
    AlikePairs pairs = {notes, 0};
    alike_find(newcomers->names, newcomers->count, newcomers->known_count, note_pair, &pairs);
    if (pairs.count > MOST_PAIRS_NOTED)
        sentences_add(notes, "import-more-names-alike",
                      ARG_NUMBER("more", pairs.count - MOST_PAIRS_NOTED));
    if (pairs.count)
        sentences_add(notes, "import-names-kept-apart");
}

void newcomers_free(Newcomers *newcomers) {
    for (int i = 0; i < newcomers->count; i++)
        free(newcomers->names[i]);
    free((void *)newcomers->names);
    lookup_free(&newcomers->indexes);
    matched_names_tell(&newcomers->returning, NULL);
}
