/* How often each thing happened, over all seeds: a trouble that never comes tests nothing. */
#pragma once

typedef enum {
    SEEN_GAME,
    SEEN_WIN,
    SEEN_DRAW,
    SEEN_CRASH,
    SEEN_ILLEGAL_MOVE,
    SEEN_LOSS_ON_TIME,
    SEEN_DOUBLE_FORFEIT,
    SEEN_LAST_CALL,
    SEEN_STALLED_TURN,
    SEEN_HINDRANCE,
    SEEN_DROP,
    SEEN_SHUTDOWN_CRASH,
    SEEN_REPEATED_OPENING,
    SEEN_GROUP_COMMIT,
    SEEN_DISK_FAILURE,
    SEEN_KILL,
    SEEN_RESTART,
    SEEN_KINDS,
} Seen;

extern long counts[SEEN_KINDS];
extern const char *const count_names[SEEN_KINDS];
