/* Noticing that a database has been parted from the key of its links. */
#pragma once

#include "auth/access.h"

/* Sets `trouble` if earlier links no longer work, and has the database remember this key. */
bool key_check(const Access *access, EventSet *event_set, Sentence *trouble, Error *error);
