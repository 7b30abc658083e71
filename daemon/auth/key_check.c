#include "auth/key_check.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

static bool write_mark(Store *store, void *mark, Error *error) {
    return store_add_key_mark(store, ((Token *)mark)->text, error);
}

static void on_mark_written(void *sender, void *mark, const Error *failure) {
    (void)sender, (void)failure;
    free(mark);
}

bool key_check(const Access *access, EventSet *event_set, Sentence *trouble, Error *error) {
    const char *database = event_set_database(event_set);
    Token mark = access_key_mark(access);
    KeyHistory history = {0};
    Store *store = store_open(database, STORE_READ, error);
    bool is_read = store && store_load_key_history(store, mark.text, &history, error);
    store_close(store);
    if (!is_read || history.is_known)
        return is_read;
    if (history.has_marks || (history.was_served && access_has_new_key(access))) {
        char *path = access_key_path(database);
        sentence_set(trouble, "key-lost", ARG_TEXT("path", path));
        free(path);
    }
    event_set_write(event_set,
                    (WriteJob){write_mark, on_mark_written, NULL, mem_copy(&mark, sizeof mark)});
    return true;
}
