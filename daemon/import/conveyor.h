/* Reads and parses files on a thread of its own, a little ahead of the one that stores the games.
 */
#pragma once

#include "import/source.h"

/* As source_read_paths(): the receiver hears the same, in the same order, on the caller's thread.
 */
bool conveyor_read_paths(char *const *paths, const Store *store, const Receiver *receiver);
