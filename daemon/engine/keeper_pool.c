#include "engine/keeper_pool.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/now.h"
#include "engine/keeper/keeper.h"

enum { MAX_IDLE = 64 };

typedef struct {
    int socket;
    uint64_t sandbox_id;
    pid_t free_id;
    Micros since;
} IdleKeeper;

static struct {
    pthread_mutex_t lock;
    int count;
    IdleKeeper idle[MAX_IDLE]; /* the oldest first */
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER};

static IdleKeeper remove_at(int place) {
    IdleKeeper keeper = pool.idle[place];
    pool.count--;
    memmove(pool.idle + place, pool.idle + place + 1, (size_t)(pool.count - place) * sizeof keeper);
    return keeper;
}

void keeper_pool_put(int socket, uint64_t sandbox_id, pid_t free_id) {
    Micros now = now_monotonic(), expiry = now - KEEPER_IDLE_MS * MICROS_PER_MILLI;
    pthread_mutex_lock(&pool.lock);
    while (pool.count == MAX_IDLE || (pool.count > 0 && pool.idle[0].since < expiry))
        close(remove_at(0).socket);
    pool.idle[pool.count++] = (IdleKeeper){socket, sandbox_id, free_id, now};
    pthread_mutex_unlock(&pool.lock);
}

static bool take(const SandboxTerms *sandbox, IdleKeeper *keeper) {
    if (sandbox->is_on && !sandbox->id)
        return false;
    pthread_mutex_lock(&pool.lock);
    int place = pool.count - 1;
    while (place >= 0 && pool.idle[place].sandbox_id != sandbox->id)
        place--;
    if (place >= 0)
        *keeper = remove_at(place);
    pthread_mutex_unlock(&pool.lock);
    return place >= 0;
}

/* Its own session keeps the terminal's Ctrl-C from the keeper and the engine. */
static bool spawn_keeper(int socket) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, socket, KEEPER_CONTROL);
    /* It must not hold the daemon's input and output open, nor leave their numbers free. */
    posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, socket, STDOUT_FILENO);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &all);
    pid_t id;
    int failure = posix_spawn(&id, "/proc/self/exe", &files, &attributes,
                              (char *[]){KEEPER_NAME, NULL}, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    errno = failure;
    return !failure;
}

static bool order_new_keeper(const Launch *launch, Channels channels) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    bool ordered = order_send(ends[0], launch, 0, channels) && spawn_keeper(ends[1]);
    close(ends[0]);
    close(ends[1]);
    return ordered;
}

bool keeper_pool_order(const Launch *launch, Channels channels) {
    for (IdleKeeper keeper; take(&launch->sandbox, &keeper);) {
        bool is_ordered = order_send(keeper.socket, launch, keeper.free_id, channels);
        close(keeper.socket);
        if (is_ordered)
            return true;
    }
    return order_new_keeper(launch, channels);
}
