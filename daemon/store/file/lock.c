#include "store/file/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"

/* SQLite locks the 512 bytes from 0x40000000, and this one for as long as a log is open. */
enum { SQLITE_SHARED_BYTE = 0x40000002, WRITER_BYTE = 0x40000200 };
enum { LEFTOVER_TRIES = 200, LEFTOVER_PAUSE_MICROS = 10000 };

struct DatabaseLock {
    LIST_ENTRY(DatabaseLock) link;
    dev_t device;
    ino_t inode;
    int users;
    int reading;
    int locking; /* -1 until a writer comes. Apart from `reading`, which can then see its lock */
};

static LIST_HEAD(, DatabaseLock) locks = LIST_HEAD_INITIALIZER(locks);
static pthread_mutex_t locks_mutex = PTHREAD_MUTEX_INITIALIZER;

static struct flock writer_lock(short type) {
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = WRITER_BYTE, .l_len = 1};
}

static bool cannot_open(const char *path, StoreMode mode, Error *error) {
    int cause = errno;
    if (cause == ENOENT && mode == STORE_READ)
        return error_set(error, ERROR_INPUT, "no-such-database", ARG_TEXT("path", path));
    bool is_bad_path = cause == ENOENT || cause == ENOTDIR || cause == EISDIR || cause == EACCES ||
                       cause == EROFS || cause == ENAMETOOLONG || cause == ELOOP;
    return error_set(error, is_bad_path ? ERROR_INPUT : ERROR_SYSTEM, "database-cannot-open",
                     ARG_TEXT("path", path), ARG_TEXT("why", strerror(cause)));
}

static DatabaseLock *find_lock(const struct stat *file) {
    for (DatabaseLock *lock = LIST_FIRST(&locks); lock; lock = LIST_NEXT(lock, link))
        if (lock->device == file->st_dev && lock->inode == file->st_ino)
            return lock;
    return NULL;
}

static DatabaseLock *new_lock(const char *path, StoreMode mode, Error *error) {
    int reading = open(path, O_RDONLY | O_CLOEXEC | (mode == STORE_WRITE ? O_CREAT : 0), 0644);
    struct stat file;
    if (reading < 0 || fstat(reading, &file) != 0) {
        cannot_open(path, mode, error);
        if (reading >= 0)
            close(reading);
        return NULL;
    }
    DatabaseLock *lock = mem_new(1, sizeof *lock);
    *lock = (DatabaseLock){
        .device = file.st_dev, .inode = file.st_ino, .reading = reading, .locking = -1};
    LIST_INSERT_HEAD(&locks, lock, link);
    return lock;
}

static DatabaseLock *join(const char *path, StoreMode mode, Error *error) {
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (exists && !S_ISREG(file.st_mode)) {
        error_set(error, ERROR_INPUT,
                  S_ISDIR(file.st_mode) ? "database-is-folder" : "database-is-special-file",
                  ARG_TEXT("path", path));
        return NULL;
    }
    DatabaseLock *lock = exists ? find_lock(&file) : NULL;
    if (!lock)
        lock = new_lock(path, mode, error);
    if (lock)
        lock->users++;
    return lock;
}

static void leave(DatabaseLock *lock) {
    if (--lock->users > 0)
        return;
    LIST_REMOVE(lock, link);
    close(lock->reading);
    if (lock->locking >= 0)
        close(lock->locking);
    free(lock);
}

static bool refuse_second_writer(const char *path, Error *error) {
    return error_set(error, ERROR_INPUT, "database-in-use", ARG_TEXT("path", path));
}

static bool has_connection(const DatabaseLock *lock) {
    struct flock range = {.l_type = F_WRLCK, .l_start = SQLITE_SHARED_BYTE, .l_len = 1};
    return fcntl(lock->reading, F_OFD_GETLK, &range) != 0 || range.l_type != F_UNLCK;
}

/* A child shares the writer's lock from its spawning to its exec, and so can outlive a kill by a
 * moment. It does not share SQLite's, which tells it from a writer that is alive. */
static void wait_for_leftover(const DatabaseLock *lock) {
    for (int tries = 0;
         tries < LEFTOVER_TRIES && database_lock_has_writer(lock) && !has_connection(lock); tries++)
        usleep(LEFTOVER_PAUSE_MICROS);
}

static bool lock_for_writing(DatabaseLock *lock, const char *path, Error *error) {
    wait_for_leftover(lock);
    /* Locking again would succeed for a second writer of this process: it shares the descriptor. */
    if (database_lock_has_writer(lock))
        return refuse_second_writer(path, error);
    if (lock->locking < 0)
        lock->locking = open(path, O_RDWR | O_CLOEXEC);
    if (lock->locking < 0)
        return cannot_open(path, STORE_WRITE, error);
    struct flock range = writer_lock(F_WRLCK);
    if (fcntl(lock->locking, F_OFD_SETLK, &range) == 0)
        return true;
    if (errno == EAGAIN || errno == EACCES)
        return refuse_second_writer(path, error);
    return error_set(error, ERROR_SYSTEM, "database-cannot-lock", ARG_TEXT("path", path),
                     ARG_TEXT("why", strerror(errno)));
}

DatabaseLock *database_lock_take(const char *path, StoreMode mode, Error *error) {
    pthread_mutex_lock(&locks_mutex);
    DatabaseLock *lock = join(path, mode, error);
    if (lock && mode == STORE_WRITE && !lock_for_writing(lock, path, error)) {
        leave(lock);
        lock = NULL;
    }
    pthread_mutex_unlock(&locks_mutex);
    return lock;
}

void database_lock_release(DatabaseLock *lock, StoreMode mode) {
    pthread_mutex_lock(&locks_mutex);
    struct flock unlock = writer_lock(F_UNLCK);
    if (mode == STORE_WRITE)
        fcntl(lock->locking, F_OFD_SETLK, &unlock);
    leave(lock);
    pthread_mutex_unlock(&locks_mutex);
}

bool database_lock_has_writer(const DatabaseLock *lock) {
    struct flock range = writer_lock(F_RDLCK);
    return fcntl(lock->reading, F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

int database_lock_descriptor(const DatabaseLock *lock) {
    return lock->reading;
}
