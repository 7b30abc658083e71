#include "command/control/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/path.h"

enum { OWNER_ONLY = 0600, BACKLOG = 128 };

char *socket_path(const char *database, Error *error) {
    char *resolved = realpath(database, NULL);
    if (!resolved) {
        path_error(error, ERROR_SYSTEM, database);
        return NULL;
    }
    char *path = mem_format("%s.sock", resolved);
    free(resolved);
    return path;
}

/* Keeps errno, for the caller to report. */
static void discard(int descriptor) {
    int cause = errno;
    if (descriptor >= 0)
        close(descriptor);
    errno = cause;
}

static int new_socket(void) {
    return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
}

static bool fill_address(struct sockaddr_un *address, const char *path) {
    address->sun_family = AF_UNIX;
    return snprintf(address->sun_path, sizeof address->sun_path, "%s", path) <
           (int)sizeof address->sun_path;
}

/* The path is too long for an address, so bind a short name in its folder, and rename that. */
static bool bind_through_folder(int descriptor, const char *path) {
    char *folder_path = path_folder(path);
    int folder = open(folder_path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    free(folder_path);
    if (folder < 0)
        return false;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/.gomokud-%d.sock", folder,
             (int)getpid());
    unlink(address.sun_path);
    bool bound = bind(descriptor, (struct sockaddr *)&address, sizeof address) == 0 &&
                 rename(address.sun_path, path) == 0;
    discard(folder);
    return bound;
}

static bool bind_to(int descriptor, const char *path) {
    struct sockaddr_un address = {0};
    if (!fill_address(&address, path))
        return bind_through_folder(descriptor, path);
    return bind(descriptor, (struct sockaddr *)&address, sizeof address) == 0;
}

static bool remove_stale(const char *path) {
    struct stat file;
    if (lstat(path, &file) != 0)
        return true;
    errno = EEXIST;
    return S_ISSOCK(file.st_mode) && unlink(path) == 0;
}

int socket_listen(const char *path) {
    int descriptor = new_socket();
    /* The file is created with its socket's mode, so there is no moment at which it is wider. */
    if (descriptor >= 0 && fchmod(descriptor, OWNER_ONLY) == 0 && remove_stale(path) &&
        bind_to(descriptor, path) && listen(descriptor, BACKLOG) == 0)
        return descriptor;
    discard(descriptor);
    return -1;
}

static bool connect_to(int descriptor, const char *path) {
    struct sockaddr_un address = {0};
    int file = -1;
    if (!fill_address(&address, path)) {
        if ((file = open(path, O_PATH | O_CLOEXEC)) < 0)
            return false;
        snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d", file);
    }
    bool connected = connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0;
    discard(file);
    return connected;
}

int socket_connect(const char *path) {
    int descriptor = new_socket();
    if (descriptor >= 0 && connect_to(descriptor, path))
        return descriptor;
    discard(descriptor);
    return -1;
}

bool socket_peer_is_own_user(int descriptor) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           peer.uid == geteuid();
}
