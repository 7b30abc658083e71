#include "counts.h"

long counts[SEEN_KINDS];

const char *const count_names[SEEN_KINDS] = {
    [SEEN_GAME] = "games stored",
    [SEEN_WIN] = "fives",
    [SEEN_DRAW] = "draws",
    [SEEN_CRASH] = "crashes",
    [SEEN_ILLEGAL_MOVE] = "illegal moves",
    [SEEN_LOSS_ON_TIME] = "losses on time",
    [SEEN_DOUBLE_FORFEIT] = "double forfeits",
    [SEEN_LAST_CALL] = "answers found by the last call",
    [SEEN_STALLED_TURN] = "turns with a stall",
    [SEEN_HINDRANCE] = "faults of the machine",
    [SEEN_DROP] = "dropped games",
    [SEEN_SHUTDOWN_CRASH] = "games cut by a shutdown's signal",
    [SEEN_REPEATED_OPENING] = "openings played again",
    [SEEN_GROUP_COMMIT] = "group commits",
    [SEEN_DISK_FAILURE] = "disk failures",
    [SEEN_KILL] = "kills",
    [SEEN_RESTART] = "restarts",
};
