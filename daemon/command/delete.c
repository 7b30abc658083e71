/* The `delete` command. A preview shows whether results would be lost, and then a backup comes
 * first. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/path.h"
#include "base/worker.h"
#include "command/edits.h"
#include "command/handlers.h"
#include "report/values.h"
#include "store/file/backup.h"

typedef struct {
    char *name, *backup;
} Deletion;

static void deletion_free(void *content) {
    Deletion *deletion = content;
    free(deletion->name);
    free(deletion->backup);
    free(deletion);
}

static void tell(Call *call) {
    const Deletion *deletion = call->content;
    if (deletion->backup)
        sentences_add(&call_outcome(call)->notes, "deleted-is-in-backup",
                      ARG_TEXT("file", deletion->backup));
    call_tell_outcome(call, json_pack("{so}", "backup", value_text(deletion->backup)));
}

static void make(Call *call, bool is_forced, bool is_preview, void (*then)(Call *call)) {
    const Deletion *deletion = call->content;
    call_make_edit(call, (Edit){EDIT_DELETE, .name = deletion->name, .force = is_forced},
                   is_preview, then);
}

static bool back_up(void *content, Error *error) {
    const Call *call = content;
    Deletion *deletion = call->content;
    const char *given = event_set_database(call->daemon->event_set);
    char *database = realpath(given, NULL);
    if (!database)
        return path_error(error, ERROR_SYSTEM, given);
    Store *store = call->args.dry_run ? NULL : store_open(database, STORE_READ, error);
    if (call->args.dry_run)
        deletion->backup = store_free_name_beside(database, "before-delete");
    else if (store)
        deletion->backup = store_back_up_beside(store, database, "before-delete", error);
    store_close(store);
    free(database);
    return deletion->backup != NULL;
}

static void on_backed_up(void *content, const Error *failure) {
    Call *call = content;
    if (failure)
        call_fail(call, failure);
    else
        make(call, true, call->args.dry_run, tell);
}

/* Without a backup it is not forced, since a result may have come meanwhile. */
static void on_previewed(Call *call) {
    if (call_outcome(call)->does_more)
        worker_start(call_loop(call), (Job){back_up, on_backed_up, call});
    else
        make(call, false, call->args.dry_run, tell);
}

void handle_delete(Call *call) {
    const EventSet *set = call->daemon->event_set;
    if (!event_set_is_serving(set) && call->runner == event_set_runner(set, 0)) {
        call_refuse(call, ERROR_REFUSED, "delete-needs-serve");
        return;
    }
    call->content =
        mem_copy(&(Deletion){.name = mem_text(call_tournament(call))}, sizeof(Deletion));
    call->free_content = deletion_free;
    make(call, call->args.force, true, on_previewed);
}
