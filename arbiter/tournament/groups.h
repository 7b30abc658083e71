/* `groups`: one tournament whose format sees a group at a time. A match records its group, so the
 * draw stands from the first pairing on, and is made anew if all is paired again. */
#pragma once

#include "arbiter/tournament/tournament.h"

enum { MAX_GROUPS = 100 };

/* A to Z, then AA, AB and so on; empty for 0. */
const char *group_name(int group);

/* Each entry's group: the one that it plays in, or else would be drawn into now. It is 0 without
 * groups, and for an entry that left before it was paired. */
Numbers groups_of(const Tournament *tournament);

/* One group as a tournament of its own, whose entries are in seeding order. */
typedef struct {
    Tournament facts;
    Numbers members; /* for each of its entries, the index in the whole */
} Group;

/* `groups` is what groups_of() gave. */
Group group_take(const Tournament *tournament, const Numbers *groups, int number);
void group_free(Group *group);
