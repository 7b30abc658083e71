#include "store/claim.h"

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

struct Claim {
    LIST_ENTRY(Claim) link;
    dev_t device;
    ino_t inode;
    int users;
    int reading;
    int locking; /* -1 until a writer comes. Apart from `reading`, which can then see its lock */
};

static LIST_HEAD(, Claim) claims = LIST_HEAD_INITIALIZER(claims);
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

static Claim *find_claim(const struct stat *file) {
    for (Claim *claim = LIST_FIRST(&claims); claim; claim = LIST_NEXT(claim, link))
        if (claim->device == file->st_dev && claim->inode == file->st_ino)
            return claim;
    return NULL;
}

static Claim *new_claim(const char *path, StoreMode mode, Error *error) {
    int reading = open(path, O_RDONLY | O_CLOEXEC | (mode == STORE_WRITE ? O_CREAT : 0), 0644);
    struct stat file;
    if (reading < 0 || fstat(reading, &file) != 0) {
        cannot_open(path, mode, error);
        if (reading >= 0)
            close(reading);
        return NULL;
    }
    Claim *claim = mem_new(1, sizeof *claim);
    *claim =
        (Claim){.device = file.st_dev, .inode = file.st_ino, .reading = reading, .locking = -1};
    LIST_INSERT_HEAD(&claims, claim, link);
    return claim;
}

static Claim *join(const char *path, StoreMode mode, Error *error) {
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (exists && !S_ISREG(file.st_mode)) {
        error_input(error, "%s is %s, not a database", path,
                    S_ISDIR(file.st_mode) ? "a folder" : "a special file");
        return NULL;
    }
    Claim *claim = exists ? find_claim(&file) : NULL;
    if (!claim)
        claim = new_claim(path, mode, error);
    if (claim)
        claim->users++;
    return claim;
}

static void leave(Claim *claim) {
    if (--claim->users > 0)
        return;
    LIST_REMOVE(claim, link);
    close(claim->reading);
    if (claim->locking >= 0)
        close(claim->locking);
    free(claim);
}

static bool refuse_second_writer(const char *path, Error *error) {
    return error_input(error,
                       "%s is in use: another gomokud is writing to it. Wait for that one, "
                       "or name another database with --db",
                       path);
}

static bool lock_for_writing(Claim *claim, const char *path, Error *error) {
    /* Locking again would succeed for a second writer of this process: it shares the descriptor. */
    if (claim_has_writer(claim))
        return refuse_second_writer(path, error);
    if (claim->locking < 0)
        claim->locking = open(path, O_RDWR | O_CLOEXEC);
    if (claim->locking < 0)
        return cannot_open(path, STORE_WRITE, error);
    struct flock lock = writer_lock(F_WRLCK);
    if (fcntl(claim->locking, F_OFD_SETLK, &lock) == 0)
        return true;
    if (errno == EAGAIN || errno == EACCES)
        return refuse_second_writer(path, error);
    return error_system(error, "%s: cannot lock the database: %s", path, strerror(errno));
}

Claim *claim_take(const char *path, StoreMode mode, Error *error) {
    pthread_mutex_lock(&claims_mutex);
    Claim *claim = join(path, mode, error);
    if (claim && mode == STORE_WRITE && !lock_for_writing(claim, path, error)) {
        leave(claim);
        claim = NULL;
    }
    pthread_mutex_unlock(&claims_mutex);
    return claim;
}

void claim_release(Claim *claim, StoreMode mode) {
    pthread_mutex_lock(&claims_mutex);
    struct flock unlock = writer_lock(F_UNLCK);
    if (mode == STORE_WRITE)
        fcntl(claim->locking, F_OFD_SETLK, &unlock);
    leave(claim);
    pthread_mutex_unlock(&claims_mutex);
}

bool claim_has_writer(const Claim *claim) {
    struct flock lock = writer_lock(F_RDLCK);
    return fcntl(claim->reading, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

int claim_descriptor(const Claim *claim) {
    return claim->reading;
}
