#include "import/staging.h"

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "import/transfer.h"
#include "store/imports.h"

static bool copy_tournament(Store *source, TournamentId id, Store *target, Error *error) {
    Transfer *transfer = transfer_open(source, id, error);
    bool done = transfer != NULL;
    while (done && !transfer_is_done(transfer))
        done = transfer_read(transfer, error) && transfer_write(transfer, target, error);
    transfer_free(transfer);
    return done;
}

bool staging_fetch(Store *staging, Store *database, const char *tournament, Error *error) {
    TournamentId id = 0;
    return store_find_import(database, tournament, &id, error) &&
           (!id || copy_tournament(database, id, staging, error));
}

/* An import that was killed has left its games behind. */
static bool clear(Store *staging, Error *error) {
    return store_begin(staging, error) && store_clear_staging(staging, error) &&
           store_commit(staging, error);
}

Store *staging_open(Store *database, char **path, Error *error) {
    char **files = store_files(database);
    *path = mem_format("%s-staging", files[0]);
    texts_free(files);
    Store *staging = store_open(*path, STORE_WRITE, error);
    if (staging && clear(staging, error))
        return staging;
    store_discard_staging(staging);
    return NULL;
}
