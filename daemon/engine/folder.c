#include "engine/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/buffer.h"

enum { READABLE_LENGTH = 32, OPEN_FOLDERS = 16 };

/* FNV-1a. It is part of names on disk, so it may never change. */
static uint64_t hash_of(const char *text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    return hash;
}

static bool is_plain(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

static bool make(const char *path, Error *error) {
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST ||
           error_set(error, ERROR_SYSTEM, "cannot-make-engine-folder", ARG_TEXT("path", path),
                     ARG_TEXT("why", strerror(errno)));
}

char *folder_make_for(const char *parent, const char *text, Error *error) {
    Buffer path = {0};
    buffer_format(&path, "%s/", parent);
    for (int i = 0; text[i] && i < READABLE_LENGTH; i++)
        buffer_add_bytes(&path, is_plain(text[i]) ? &text[i] : "_", 1);
    buffer_format(&path, "-%016" PRIx64, hash_of(text));
    if (!make(parent, error) || !make(path.data, error))
        buffer_free(&path);
    return path.data;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind;
    return place->level == 0 ? 0 : remove(path);
}

bool folder_empty(const char *path) {
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0;
}

bool folder_copy_file(const char *from, int into, const char *name, mode_t mode) {
    int source = open(from, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (source < 0)
        return false;
    int copy = openat(into, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    ssize_t sent = -1;
    while (copy >= 0 && (sent = sendfile(copy, source, NULL, INT_MAX)) > 0) {
    }
    close(source);
    return copy >= 0 && close(copy) == 0 && sent == 0;
}
