/* The `backup` command. */
#include "store/file/backup.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/path.h"
#include "base/worker.h"
#include "command/handlers.h"
#include "report/values.h"

static bool copy(const char *database, const char *path, Error *error) {
    Store *store = store_open(database, STORE_READ, error);
    bool done = store && store_back_up(store, path, error);
    store_close(store);
    return done;
}

static bool back_up(void *content, Error *error) {
    Call *call = content;
    const char *database = event_set_database(call->daemon->event_set);
    char *absolute = realpath(database, NULL);
    if (!absolute)
        return path_error(error, ERROR_SYSTEM, database);
    call->content = call->args.file ? mem_text(call->args.file) : store_dated_name(absolute);
    free(absolute);
    bool done = call->args.dry_run ? store_check_backup_path(call->content, error)
                                   : copy(database, call->content, error);
    if (!done && error->kind == ERROR_INPUT)
        error->kind = ERROR_REFUSED;
    return done;
}

static void on_backed_up(void *content, const Error *failure) {
    Call *call = content;
    if (failure) {
        call_fail(call, failure);
        return;
    }
    Sentence message = {0};
    sentence_set(&message, "database-copied", ARG_TEXT("file", call->content));
    call_tell_with(call, &(Sentences){1, &message},
                   json_pack("{so}", "file", value_text(call->content)));
}

void handle_backup(Call *call) {
    call->free_content = free;
    worker_start(call_loop(call), (Job){back_up, on_backed_up, call});
}
