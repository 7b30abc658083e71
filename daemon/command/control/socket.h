/* A database's control socket as a file: where it is, and reaching it however long its path. */
#pragma once

#include "arbiter/support/error.h"

/* Beside the file that any link leads to; to free(). Null if there is no such database. */
char *socket_path(const char *database, Error *error);
/* Both return a descriptor that does not block, or -1 with errno set. */
int socket_listen(const char *path);
int socket_connect(const char *path);
bool socket_peer_is_own_user(int descriptor);
