#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"

char *path_join(const char *folder, const char *name) {
    if (name[0] == '/')
        return mem_text(name);
    while (name[0] == '.' && name[1] == '/')
        name += 1 + strspn(name + 1, "/");
    return mem_format("%s/%s", strcmp(folder, "/") == 0 ? "" : folder, name);
}

char *path_folder(const char *path) {
    int length = (int)(path_name(path) - path);
    return mem_format("%.*s", length > 1 ? length - 1 : length, path);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_runnable(const char *path) {
    char start[4];
    int file = access(path, X_OK) == 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    bool is_long_enough = read(file, start, sizeof start) == sizeof start;
    close(file);
    return is_long_enough && (memcmp(start, "#!", 2) == 0 || memcmp(start, "\177ELF", 4) == 0);
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_sync_folder_of(const char *path) {
    char *copy = mem_text(path);
    int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    if (folder < 0)
        return false;
    bool synced = fsync(folder) == 0 || errno == EINVAL; /* some file systems have no such sync */
    close(folder);
    return synced;
}

bool path_error(Error *error, ErrorKind kind, const char *path) {
    return error_set(error, kind, "system-error", ARG_TEXT("what", path),
                     ARG_TEXT("why", strerror(errno)));
}

char *path_resolve_folder(const char *path, Error *error) {
    const char *name = path_name(path);
    char *folder = mem_format("%.*s.", (int)(name - path), path);
    char *real = realpath(folder, NULL);
    char *resolved = real ? path_join(real, name) : NULL;
    if (!real)
        error_set(error, ERROR_INPUT, "cannot-find-folder-of", ARG_TEXT("path", path),
                  ARG_TEXT("why", strerror(errno)));
    free(real);
    free(folder);
    return resolved;
}

bool path_holds(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(folder, path, length) == 0 && (path[length] == '/' || !path[length]);
}

char *path_search(const char *name) {
    const char *search = getenv("PATH");
    char *folders = mem_text(search ? search : "/usr/local/bin:/usr/bin:/bin");
    char *found = NULL, *rest = folders;
    for (const char *folder; !found && (folder = strsep(&rest, ":"));) {
        found = folder[0] == '/' ? path_join(folder, name) : NULL;
        if (found && !(path_is_file(found) && access(found, X_OK) == 0)) {
            free(found);
            found = NULL;
        }
    }
    free(folders);
    return found;
}
