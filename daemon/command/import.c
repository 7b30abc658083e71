/* The `import` command, by which `gomokud import` hands its games to a daemon. A worker reads each
 * step and the writer stores it, so that live results take their turns in between. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/worker.h"
#include "command/handlers.h"
#include "import/transfer.h"

typedef struct {
    CommandContext *daemon;
    Store *source;
    Transfer *transfer;
    bool has_written;
} ImportJob;

static void free_import(void *content) {
    ImportJob *import = content;
    import->daemon->is_importing = false;
    transfer_free(import->transfer);
    store_close(import->source);
    free(import);
}

static bool open_source(void *content, Error *error) {
    Call *call = content;
    ImportJob *import = call->content;
    TournamentId id = 0;
    if (!(import->source = store_open(call->args.file, STORE_READ, error)) ||
        !store_begin(import->source, error) ||
        !store_pick_tournament(import->source, call->args.name, &id, error) ||
        !(import->transfer = transfer_open(import->source, id, error)))
        return false;
    Store *target = store_open(event_set_database(call->daemon->event_set), STORE_READ, error);
    bool fits =
        target && store_begin(target, error) && transfer_check(import->transfer, target, error);
    store_close(target);
    return fits;
}

static bool read_step(void *content, Error *error) {
    const ImportJob *import = ((Call *)content)->content;
    return transfer_read(import->transfer, error);
}

static bool write_step(Store *store, void *content, Error *error) {
    const ImportJob *import = ((Call *)content)->content;
    return transfer_write(import->transfer, store, error);
}

static void fail(Call *call, const Error *failure) {
    const ImportJob *import = call->content;
    call->error = *failure;
    if (import->has_written)
        error_wrap(&call->error, "import-cut-short");
    call_fail(call, &call->error);
}

static void answer(Call *call, const Transfer *transfer) {
    sentences_add_all(&call->notes, transfer_notes(transfer));
    if (call->args.dry_run)
        call_say(call, "import-would-fit", ARG_TEXT("tournament", transfer_name(transfer)));
    else
        call_say(call, "import-copied", ARG_TEXT("tournament", transfer_name(transfer)),
                 ARG_NUMBER("count", transfer_added(transfer)));
}

static void on_read(void *content, const Error *failure);

static void go_on(void *content, const Error *failure) {
    Call *call = content;
    const ImportJob *import = call->content;
    if (failure)
        fail(call, failure);
    else if (call->args.dry_run || transfer_is_done(import->transfer))
        answer(call, import->transfer);
    else
        worker_start(call_loop(call), (Job){read_step, on_read, call});
}

static void on_written(void *sender, void *content, const Error *failure) {
    ((ImportJob *)sender)->has_written |= !failure;
    go_on(content, failure);
}

static void on_read(void *content, const Error *failure) {
    Call *call = content;
    if (failure)
        fail(call, failure);
    else
        event_set_write(call->daemon->event_set,
                        (WriteJob){write_step, on_written, call->content, call});
}

void handle_import(Call *call) {
    if (call->daemon->is_importing) {
        call_refuse(call, ERROR_REFUSED, "import-under-way");
        return;
    }
    call->daemon->is_importing = true;
    call->content = mem_copy(&(ImportJob){.daemon = call->daemon}, sizeof(ImportJob));
    call->free_content = free_import;
    worker_start(call_loop(call), (Job){open_source, go_on, call});
}
