#include "store/file/backup_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/now.h"
#include "base/path.h"
#include "store/file/backup.h"
#include "store/file/migrate.h"
#include "store/sql.h"

/* What store_dated_name() adds to a stem, and then what store_back_up() adds while it writes. */
#define DATED "^-[0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{6}(-[0-9]+)?\\.db"
#define UNFINISHED "\\.draft-[A-Za-z0-9]{6}(-journal)?"

struct BackupFolder {
    char *database, *path;
    char *stem; /* of the backups' names */
    int kept;
    regex_t finished_name, unfinished_name;
    Store *store;         /* kept open, since only one connection's versions can be compared */
    int64_t version_held; /* by the latest backup; 0 if that is not known */
};

typedef struct {
    char *path;
    int64_t made_at; /* nanoseconds since 1970 */
} Backup;

/* The newest first. */
typedef struct {
    int count;
    Backup *items;
} Backups;

static int64_t nanos_of(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static bool is_named(const BackupFolder *folder, const char *name, const regex_t *ending) {
    size_t length = strlen(folder->stem);
    return strncmp(name, folder->stem, length) == 0 &&
           regexec(ending, name + length, 0, NULL, 0) == 0;
}

/* A file of such a name that is anything else, or that somebody has played on in, is the user's. */
static void add_if_ours(Backups *backups, const char *path) {
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    struct stat file;
    if (fstat(descriptor, &file) == 0 && migrate_is_unused_backup(descriptor)) {
        backups->items = mem_append(backups->items, backups->count, sizeof(Backup));
        backups->items[backups->count++] = (Backup){mem_text(path), nanos_of(file.st_mtim)};
    }
    close(descriptor);
}

static int newest_first(const void *left, const void *right) {
    int64_t a = ((const Backup *)left)->made_at, b = ((const Backup *)right)->made_at;
    return (a < b) - (a > b);
}

/* On the way it deletes any that a kill left half written. */
static Backups list_backups(const BackupFolder *folder) {
    Backups backups = {0};
    DIR *listing = opendir(folder->path);
    if (!listing)
        return backups;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char *path = path_join(folder->path, entry->d_name);
        if (is_named(folder, entry->d_name, &folder->finished_name) &&
            !store_uses_file(folder->store, path))
            add_if_ours(&backups, path);
        else if (is_named(folder, entry->d_name, &folder->unfinished_name))
            unlink(path);
        free(path);
    }
    closedir(listing);
    if (backups.count)
        qsort(backups.items, (size_t)backups.count, sizeof(Backup), newest_first);
    return backups;
}

static void backups_free(Backups *backups) {
    for (int i = 0; i < backups->count; i++)
        free(backups->items[i].path);
    free(backups->items);
}

/* With the empty files that a reader leaves beside it. */
static void delete_backup(const Backup *backup) {
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (int i = 0; i < COUNT_OF(suffixes); i++) {
        char *path = mem_format("%s%s", backup->path, suffixes[i]);
        unlink(path);
        free(path);
    }
}

typedef struct {
    int64_t size, written_at;
} DatabaseFiles;

static DatabaseFiles measure_database(const Store *store) {
    DatabaseFiles measure = {0};
    char **files = store_files(store);
    struct stat file;
    for (int i = 0; i < 2; i++) { /* the file and its log; readers write the third */
        if (stat(files[i], &file) != 0 || !file.st_size)
            continue;
        measure.size += file.st_size;
        if (nanos_of(file.st_mtim) > measure.written_at)
            measure.written_at = nanos_of(file.st_mtim);
    }
    texts_free(files);
    return measure;
}

/* A full disk would stop play, so the database must still have room to double. */
static bool prepare_folder(const BackupFolder *folder, Error *error) {
    struct statvfs disk;
    if ((mkdir(folder->path, 0777) != 0 && errno != EEXIST) || statvfs(folder->path, &disk) != 0)
        return path_error(error, ERROR_SYSTEM, folder->path);
    uint64_t needed = 2 * (uint64_t)measure_database(folder->store).size;
    return (uint64_t)disk.f_bavail * disk.f_frsize >= needed ||
           error_set(error, ERROR_SYSTEM, "backup-lacks-room", ARG_TEXT("path", folder->path));
}

/* It is dated to before its snapshot, so that what is written meanwhile counts as a change. */
static bool make_backup(const BackupFolder *folder, Error *error) {
    struct timespec began;
    clock_gettime(CLOCK_REALTIME_COARSE, &began);
    char *stem = path_join(folder->path, folder->stem), *path = store_dated_name(stem);
    bool made = prepare_folder(folder, error) && store_back_up(folder->store, path, error);
    if (made)
        utimensat(AT_FDCWD, path, (struct timespec[]){began, began}, 0);
    free(path);
    free(stem);
    return made;
}

static bool is_current(const BackupFolder *folder, const Backup *latest, int64_t version) {
    if (folder->version_held)
        return version == folder->version_held;
    return measure_database(folder->store).written_at < latest->made_at;
}

static bool is_due(const BackupFolder *folder, const Backups *backups, int64_t version,
                   int64_t least_age_ms) {
    if (!backups->count)
        return true;
    int64_t age_ms = now_date() - backups->items[0].made_at / 1000000;
    return (age_ms < 0 || age_ms >= least_age_ms) && !is_current(folder, backups->items, version);
}

bool backup_folder_update(BackupFolder *folder, int64_t least_age_ms, Error *error) {
    int64_t version = 0;
    bool has_tournaments = false;
    if (!folder->store)
        folder->store = store_open(folder->database, STORE_READ, error);
    if (!folder->store || !store_read_version(folder->store, &version, error) ||
        !sql_get_bool(folder->store, "SELECT 1 FROM tournament", NO_VALUES, &has_tournaments,
                      error))
        return false;
    Backups older = list_backups(folder);
    bool is_wanted = has_tournaments && is_due(folder, &older, version, least_age_ms);
    bool is_made = is_wanted && make_backup(folder, error);
    if (is_made)
        folder->version_held = version;
    for (int i = 0; is_made && i < older.count; i++)
        if (i + 1 >= folder->kept)
            delete_backup(&older.items[i]);
    backups_free(&older);
    return is_made || !is_wanted;
}

BackupFolder *backup_folder_new(const char *database, const char *folder, int kept) {
    BackupFolder *made = mem_new(1, sizeof *made);
    char *stem = store_name_stem(path_name(database));
    *made = (BackupFolder){mem_text(database), mem_text(folder), mem_format("%s-auto", stem),
                           .kept = kept};
    free(stem);
    if (regcomp(&made->finished_name, DATED "$", REG_EXTENDED | REG_NOSUB) != 0 ||
        regcomp(&made->unfinished_name, DATED UNFINISHED "$", REG_EXTENDED | REG_NOSUB) != 0)
        abort(); /* out of memory, as in mem_new() */
    return made;
}

void backup_folder_free(BackupFolder *folder) {
    if (!folder)
        return;
    store_close(folder->store);
    regfree(&folder->finished_name);
    regfree(&folder->unfinished_name);
    free(folder->database);
    free(folder->path);
    free(folder->stem);
    free(folder);
}
