#include "store/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"

/* Just past the 512 bytes from 0x40000000 that SQLite locks. */
enum { WRITER_BYTE = 0x40000200 };

struct DatabaseLock {
    LIST_ENTRY(DatabaseLock) link;
    dev_t device;
    ino_t inode;
    int users;
    int reading;
    int locking; /* -1 until a writer comes. Apart from `reading`, which can then see its lock */
};

static LIST_HEAD(, DatabaseLock) claims = LIST_HEAD_INITIALIZER(claims);
static pthread_mutex_t claims_mutex = PTHREAD_MUTEX_INITIALIZER;

static struct flock writer_lock(short type) {
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = WRITER_BYTE, .l_len = 1};
}

static bool cannot_open(const char *path, StoreMode mode, Error *error) {
    int cause = errno;
    if (cause == ENOENT && mode == STORE_READ)
        return error_input(error, "%s: there is no such database; --db names another", path);
    error_system(error, "%s: cannot open the database: %s", path, strerror(cause));
    if (cause == ENOENT || cause == ENOTDIR || cause == EISDIR || cause == EACCES ||
        cause == EROFS || cause == ENAMETOOLONG || cause == ELOOP)
        error->kind = ERROR_INPUT;
    return false;
}

static DatabaseLock *find_claim(const struct stat *file) {
    for (DatabaseLock *lock = LIST_FIRST(&claims); lock; lock = LIST_NEXT(lock, link))
        if (lock->device == file->st_dev && lock->inode == file->st_ino)
            return lock;
    return NULL;
}

static DatabaseLock *new_claim(const char *path, StoreMode mode, Error *error) {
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
    LIST_INSERT_HEAD(&claims, lock, link);
    return lock;
}

static DatabaseLock *join(const char *path, StoreMode mode, Error *error) {
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (exists && !S_ISREG(file.st_mode)) {
        error_input(error, "%s is %s, not a database", path,
                    S_ISDIR(file.st_mode) ? "a folder" : "a special file");
        return NULL;
    }
    DatabaseLock *lock = exists ? find_claim(&file) : NULL;
    if (!lock)
        lock = new_claim(path, mode, error);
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
    return error_input(error,
                       "%s is in use: another gomokud is writing to it. Wait for that one, "
                       "or name another database with --db",
                       path);
}

static bool lock_for_writing(DatabaseLock *lock, const char *path, Error *error) {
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
    return error_system(error, "%s: cannot lock the database: %s", path, strerror(errno));
}

DatabaseLock *database_lock_take(const char *path, StoreMode mode, Error *error) {
    pthread_mutex_lock(&claims_mutex);
    DatabaseLock *lock = join(path, mode, error);
    if (lock && mode == STORE_WRITE && !lock_for_writing(lock, path, error)) {
        leave(lock);
        lock = NULL;
    }
    pthread_mutex_unlock(&claims_mutex);
    return lock;
}

void database_lock_release(DatabaseLock *lock, StoreMode mode) {
    pthread_mutex_lock(&claims_mutex);
    struct flock unlock = writer_lock(F_UNLCK);
    if (mode == STORE_WRITE)
        fcntl(lock->locking, F_OFD_SETLK, &unlock);
    leave(lock);
    pthread_mutex_unlock(&claims_mutex);
}

bool database_lock_has_writer(const DatabaseLock *lock) {
    struct flock range = writer_lock(F_RDLCK);
    return fcntl(lock->reading, F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

int database_lock_descriptor(const DatabaseLock *lock) {
    return lock->reading;
}
