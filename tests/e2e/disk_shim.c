/* A faulty disk under gomokud.db and its companions, loaded with LD_PRELOAD; disk_case.py builds
 * it.
 *
 *   DISK_FAULT_AT  the number, from 1, of the write or sync that goes wrong; "struck" then exists
 *   DISK_ERRNO     how it fails; 0 cuts the power, which kills the process before the call
 *   DISK_LASTING   1 if every later one fails too
 *   DISK_SYNC_MS   how long each sync takes
 *   DISK_GATED     1 if a sync waits while the file "hold" exists; "held" then exists too
 *   DISK_MIRROR    1 to keep in FILE.synced what a power cut would leave of FILE */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static atomic_long operations;

/* Keepers and engines are none of its business. */
__attribute__((constructor)) static void stay_in_this_process(void) {
    unsetenv("LD_PRELOAD");
}

static long setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}

static bool is_database(int file, char path[PATH_MAX]) {
    char link[64];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    ssize_t length = readlink(link, path, PATH_MAX - 1);
    path[length > 0 ? length : 0] = '\0';
    return strstr(path, "/gomokud.db") != NULL;
}

static bool fails(int file) {
    char path[PATH_MAX];
    long at = setting("DISK_FAULT_AT");
    if (!at || !is_database(file, path))
        return false;
    long number = ++operations;
    if (number < at || (number > at && !setting("DISK_LASTING")))
        return false;
    close(creat("struck", 0600));
    if (!setting("DISK_ERRNO"))
        kill(getpid(), SIGKILL);
    errno = (int)setting("DISK_ERRNO");
    return true;
}

/* It reads through the caller's descriptor, since closing another would drop SQLite's locks. */
static void mirror(int file, const char *path) {
    char bytes[1 << 16], name[PATH_MAX + sizeof ".synced"];
    int copy = creat("mirror.part", 0600);
    ssize_t length;
    for (off_t at = 0; (length = pread(file, bytes, sizeof bytes, at)) > 0; at += length)
        if (write(copy, bytes, (size_t)length) != length)
            abort();
    close(copy);
    snprintf(name, sizeof name, "%s.synced", path);
    if (rename("mirror.part", name) != 0)
        abort();
}

static void wait_at_gate(void) {
    while (access("hold", F_OK) == 0) {
        close(creat("held", 0600));
        usleep(2000);
    }
}

/* The real disk is never waited for: the mirror stands for it. */
/* The C library's names for the parameters are reserved ones. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int fsync(int file) {
    char path[PATH_MAX];
    if (!is_database(file, path))
        return 0;
    if (fails(file))
        return -1;
    usleep((useconds_t)setting("DISK_SYNC_MS") * 1000);
    if (setting("DISK_GATED"))
        wait_at_gate();
    if (setting("DISK_MIRROR"))
        mirror(file, path);
    return 0;
}

int fdatasync(int file) {
    return fsync(file);
}

ssize_t write(int file, const void *bytes, size_t length) {
    return fails(file) ? -1 : REAL(write)(file, bytes, length);
}

ssize_t pwrite(int file, const void *bytes, size_t length, off_t at) {
    return fails(file) ? -1 : REAL(pwrite)(file, bytes, length, at);
}

ssize_t pwrite64(int file, const void *bytes, size_t length, off64_t at) {
    return fails(file) ? -1 : REAL(pwrite64)(file, bytes, length, at);
}

int ftruncate(int file, off_t length) {
    return fails(file) ? -1 : REAL(ftruncate)(file, length);
}

int ftruncate64(int file, off64_t length) {
    return fails(file) ? -1 : REAL(ftruncate64)(file, length);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
