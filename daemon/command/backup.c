/* The `backup` command. */
#include "store/backup.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "command/handlers.h"
#include "report/values.h"

/* Such as club-2030-05-17-193000.db, for club.db. */
static char *dated_path(const char *database) {
    char date[32];
    time_t now = time(NULL);
    struct tm local;
    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S", localtime_r(&now, &local));
    const char *suffix = strrchr(database, '.');
    int stem = (int)strlen(database) - (suffix && strcmp(suffix, ".db") == 0 ? 3 : 0);
    char *path = mem_format("%.*s-%s.db", stem, database, date);
    for (int copy = 2; access(path, F_OK) == 0; copy++) {
        free(path);
        path = mem_format("%.*s-%s-%d.db", stem, database, date, copy);
    }
    return path;
}

static bool back_up(const CommandArgs *order, const char *database, void *content, Error *error) {
    char **path = content;
    char *absolute = realpath(database, NULL);
    if (!absolute)
        return error_system(error, "%s: %s", database, strerror(errno));
    *path = order->file ? mem_text(order->file) : dated_path(absolute);
    free(absolute);
    Store *store = store_open(database, STORE_READ, error);
    bool done = store && store_back_up(store, *path, error);
    store_close(store);
    return done;
}

static void on_backed_up(Call *call, void *content, bool worked) {
    char **path = content;
    if (worked) {
        char *message = mem_format("The database is copied to %s", *path);
        call_answer(call,
                    json_pack("{soso}", "message", value_text(message), "file", value_text(*path)));
        free(message);
    } else {
        call_fail(call, COMMAND_REFUSED);
    }
    free(*path);
    free(path);
}

void handle_backup(Call *call) {
    call_start_chore(call, (Chore){back_up, on_backed_up, mem_new(1, sizeof(char *))});
}
