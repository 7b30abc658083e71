#include "auth/key_check.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

static bool write_mark(Store *store, void *mark, Error *error) {
    return store_add_key_mark(store, ((Token *)mark)->text, error);
}

static void on_mark_written(void *event_set, void *mark, const Error *failure) {
    free(mark);
    if (failure)
        event_set_fail(event_set, failure);
    event_set_release(event_set);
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
    event_set_hold(event_set);
    writer_send(threads_writer(event_set_threads(event_set)),
                (WriteJob){write_mark, on_mark_written, event_set, mem_copy(&mark, sizeof mark)});
    return true;
}
