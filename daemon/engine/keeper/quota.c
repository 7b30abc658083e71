#include "engine/keeper/quota.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "engine/folder.h"
#include "engine/keeper/namespace.h"

enum { BLOCK = 4096, MAX_PATH = 1024 };

/* The way to an open folder, even one that is covered. */
typedef struct {
    char text[32];
} Root;

typedef bool Visit(const FTSENT *entry, const char *name, void *context);

static Root root_of(int folder) {
    Root root;
    snprintf(root.text, sizeof root.text, "/proc/self/fd/%d/.", folder);
    return root;
}

/* Visits all that is in the folder, parents first, until a visit fails. It follows no link. */
static bool walk(int folder, Visit *visit, void *context) {
    Root root = root_of(folder);
    FTS *tree = fts_open((char *[]){root.text, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return false;
    bool went_on = true;
    for (const FTSENT *entry; went_on && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_NS || entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            went_on = false;
        else if (entry->fts_level > 0 && entry->fts_info != FTS_DP)
            went_on = visit(entry, entry->fts_path + strlen(root.text) + 1, context);
    }
    fts_close(tree);
    return went_on;
}

/* Paths and links must be short enough for any disk, or a stranger could make saving fail. */
static bool take_room(const FTSENT *entry, const char *name, void *context) {
    int64_t *blocks = context, size = entry->fts_info == FTS_F ? entry->fts_statp->st_size : 0;
    *blocks -= 1 + size / BLOCK + (size % BLOCK > 0);
    return *blocks >= 0 && strlen(name) < MAX_PATH &&
           (entry->fts_info != FTS_SL || entry->fts_statp->st_size < MAX_PATH);
}

static bool fits(int folder, int64_t limit) {
    return walk(folder, take_room, &(int64_t){limit / BLOCK});
}

static bool refuse_any(const FTSENT *entry, const char *name, void *context) {
    (void)entry, (void)name, (void)context;
    return false;
}

static bool is_empty(int folder) {
    return walk(folder, refuse_any, NULL);
}

/* Its time is kept, since `make` goes by that. */
static bool copy_file(const FTSENT *entry, int into, const char *name) {
    const struct stat *status = entry->fts_statp;
    return folder_copy_file(entry->fts_path, into, name,
                            S_IRUSR | S_IWUSR | (status->st_mode & S_IXUSR)) &&
           utimensat(into, name, (struct timespec[]){status->st_atim, status->st_mtim}, 0) == 0;
}

static bool copy_link(const FTSENT *entry, int into, const char *name) {
    char target[PATH_MAX] = "";
    return readlink(entry->fts_path, target, sizeof target - 1) > 0 &&
           symlinkat(target, into, name) == 0;
}

/* Sockets and named pipes are left behind. */
static bool copy_entry(const FTSENT *entry, const char *name, void *context) {
    int into = *(const int *)context;
    switch (entry->fts_info) {
    case FTS_D:
        return mkdirat(into, name, S_IRWXU) == 0;
    case FTS_F:
        return copy_file(entry, into, name);
    case FTS_SL:
        return copy_link(entry, into, name);
    default:
        return true;
    }
}

static bool copy(int from, int into) {
    return walk(from, copy_entry, &into);
}

static bool fail_to_copy(const Quota *quota, Error *error) {
    return error_set(error, ERROR_SYSTEM, "cannot-copy-private-folder",
                     ARG_TEXT("path", quota->folder), ARG_TEXT("why", strerror(errno)));
}

/* The tmpfs is a little larger than the limit, so that an excess shows. */
bool quota_cover(Quota *quota, const char *folder, int64_t limit, Error *error) {
    if (!namespace_is_own())
        return error_set(error, ERROR_INPUT, "quota-needs-namespace");
    char options[96];
    snprintf(options, sizeof options, "mode=700,size=%" PRId64 ",nr_inodes=%" PRId64, limit + BLOCK,
             limit / BLOCK + 2);
    int kept = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), live;
    if (kept < 0 || mount("quota", folder, "tmpfs", MS_NOSUID | MS_NODEV, options) != 0 ||
        (live = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        return error_set(error, ERROR_SYSTEM, "cannot-prepare-sandbox",
                         ARG_TEXT("why", strerror(errno)));
    *quota = (Quota){limit, mem_text(folder), kept, live, true};
    return true;
}

bool quota_load_locked(Quota *quota, Error *error) {
    if (!fits(quota->kept, quota->limit))
        return error_set(error, ERROR_INPUT, "private-folder-too-large",
                         ARG_TEXT("path", quota->folder));
    quota->was_empty = is_empty(quota->kept);
    return (fchmod(quota->live, S_IRWXU) == 0 && copy(quota->kept, quota->live)) ||
           fail_to_copy(quota, error);
}

/* The locks are against the same engine's keepers at other tables. */
bool quota_load(Quota *quota, Error *error) {
    if (!quota->limit)
        return true;
    flock(quota->kept, LOCK_SH);
    bool loaded = quota_load_locked(quota, error);
    flock(quota->kept, LOCK_UN);
    return loaded;
}

bool quota_is_exceeded(const Quota *quota) {
    struct statvfs disk;
    if (!quota->limit || fstatvfs(quota->live, &disk) != 0)
        return false;
    uint64_t entries = disk.f_files - disk.f_ffree - 1; /* less the folder itself */
    return (disk.f_blocks - disk.f_bfree) * disk.f_frsize + entries * BLOCK >
           (uint64_t)quota->limit;
}

bool quota_fits(const Quota *quota) {
    return !quota->limit || fits(quota->live, quota->limit);
}

bool quota_save(const Quota *quota, Error *error) {
    if (!quota->limit || (quota->was_empty && is_empty(quota->live)))
        return true;
    flock(quota->kept, LOCK_EX);
    bool saved = (folder_empty(root_of(quota->kept).text) && copy(quota->live, quota->kept) &&
                  folder_empty(root_of(quota->live).text)) ||
                 fail_to_copy(quota, error);
    flock(quota->kept, LOCK_UN);
    return saved;
}
