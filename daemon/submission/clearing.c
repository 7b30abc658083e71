#include "submission/clearing.h"

#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "engine/folder.h"
#include "engine/submitted.h"
#include "store/submissions.h"

enum { GIVEN_UP_SECONDS = 6 * 3600 };

typedef struct {
    json_t *needed; /* hashes, as keys */
    int64_t room;
    bool must_return;
} Clearing;

static void clear_upload(Clearing *self, const char *path, const FTSENT *entry) {
    (void)self;
    if (entry->fts_statp->st_mtime < time(NULL) - GIVEN_UP_SECONDS && folder_empty(path))
        rmdir(path);
}

static void clear_archive(Clearing *self, const char *path, const FTSENT *entry) {
    self->room -= entry->fts_statp->st_size;
    if (self->room < 0)
        unlink(path);
}

static void clear_build(Clearing *self, const char *path, const FTSENT *entry) {
    (void)entry;
    if (submitted_is_held(path))
        self->must_return = true;
    else if (folder_empty(path))
        rmdir(path);
}

static int newest_first(const FTSENT **a, const FTSENT **b) {
    struct timespec left = (*a)->fts_statp->st_mtim, right = (*b)->fts_statp->st_mtim;
    if (left.tv_sec != right.tv_sec)
        return left.tv_sec > right.tv_sec ? -1 : 1;
    return (left.tv_nsec < right.tv_nsec) - (left.tv_nsec > right.tv_nsec);
}

static bool each_unneeded(Clearing *self, const char *database, const char *name,
                          void (*clear)(Clearing *, const char *, const FTSENT *), Error *error) {
    char *folder = submitted_path(database, name, "", error);
    if (!folder)
        return false;
    FTS *tree = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, newest_first);
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        if (entry->fts_level == 0 || entry->fts_info == FTS_DP || entry->fts_info == FTS_NS)
            continue;
        fts_set(tree, entry, FTS_SKIP);
        if (!json_object_get(self->needed, entry->fts_name))
            clear(self, entry->fts_path, entry);
    }
    if (tree)
        fts_close(tree);
    free(folder);
    return true;
}

bool clearing_run(const char *database, int64_t room, bool *must_return, Error *error) {
    Clearing self = {json_object(), room, false};
    Store *store = store_open(database, STORE_READ, error);
    bool done = store && store_list_needed_files(store, self.needed, error) &&
                each_unneeded(&self, database, SUBMITTED_INCOMING, clear_upload, error) &&
                each_unneeded(&self, database, SUBMITTED_ARCHIVES, clear_archive, error) &&
                each_unneeded(&self, database, SUBMITTED_BUILDS, clear_build, error);
    store_close(store);
    json_decref(self.needed);
    *must_return = self.must_return;
    return done;
}
