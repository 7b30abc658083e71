#include "engine/keeper/health.h"

#include <errno.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

/* The engine's death has just made room for one or two of each, so ask for more than that. */
enum { SPARE = 8 };

static bool has_processes(Error *error) {
    pid_t child = 0;
    for (int i = 0; i < SPARE && child >= 0; i++)
        if ((child = fork()) == 0)
            _exit(0);
    bool enough = child > 0 || error_set(error, ERROR_SYSTEM, "out-of-processes",
                                         ARG_TEXT("why", strerror(errno)));
    while (wait(NULL) > 0) {
    }
    return enough;
}

/* The keeper is about to exit, which closes them. */
static bool has_files(Error *error) {
    int ends[2];
    for (int i = 0; i < SPARE; i++)
        if (pipe(ends) != 0)
            return error_set(error, ERROR_SYSTEM, "out-of-files", ARG_TEXT("why", strerror(errno)));
    return true;
}

static bool has_disk(const char *directory, Error *error) {
    struct statvfs disk;
    if (statvfs(directory, &disk) != 0 || (disk.f_flag & ST_RDONLY) || disk.f_blocks == 0)
        return true;
    return (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) > 0 ||
           error_set(error, ERROR_SYSTEM, "engine-disk-full", ARG_TEXT("path", directory));
}

bool health_check(const char *directory, Error *error) {
    return has_disk(directory, error) && has_processes(error) && has_files(error);
}
