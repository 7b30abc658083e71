#include "engine/keeper/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/now.h"
#include "engine/keeper/health.h"
#include "engine/keeper/namespace.h"
#include "engine/keeper/sandbox_init.h"
#include "engine/keeper/start.h"
#include "engine/keeper/tree.h"
#include "words/words.h"

enum { LIMITED_SAMPLE_MS = 20, FREE_SAMPLE_MS = 250 };

typedef struct {
    Started engine;
    int child_signals;
    KeeperNews news;
    Micros next_sample;
    Micros cpu_time; /* the most yet seen: what a sandbox takes down with it is never accounted */
    bool was_measured;
} Keeper;

static void note_memory(Keeper *keeper, int64_t bytes) {
    if (bytes > keeper->news.usage.peak_memory)
        keeper->news.usage.peak_memory = bytes;
}

static void tell(Keeper *keeper, KeeperNewsKind kind) {
    keeper->news.kind = kind;
    size_t tail = kind == NEWS_ENDED ? (size_t)keeper->news.tail_length : 0;
    send(KEEPER_CONTROL, &keeper->news, offsetof(KeeperNews, tail) + tail, MSG_NOSIGNAL);
}

static void add_to_tail(KeeperNews *news, const char *bytes, size_t length) {
    size_t room = sizeof news->tail;
    size_t added = length < room ? length : room;
    size_t held = (size_t)news->tail_length;
    size_t kept = held < room - added ? held : room - added;
    memmove(news->tail, news->tail + held - kept, kept);
    memcpy(news->tail + kept, bytes + length - added, added);
    news->tail_length = (int)(kept + added);
}

static void read_errors(Keeper *keeper) {
    static char bytes[1 << 16];
    ssize_t length = read(keeper->engine.errors, bytes, sizeof bytes);
    if (length > 0)
        add_to_tail(&keeper->news, bytes, (size_t)length);
    else if (length == 0)
        keeper->engine.errors = -1;
}

static void sample(Keeper *keeper) {
    const KeeperOrders *orders = &keeper->engine.orders;
    TreeUsage usage = tree_measure();
    if (orders->memory_limit && usage.resident > orders->memory_limit) {
        usage.resident = tree_proportional_memory();
        if (usage.resident > orders->memory_limit && !keeper->news.fate)
            keeper->news.fate = EXIT_CAUSE_OVER_MEMORY;
    }
    note_memory(keeper, usage.resident);
    keeper->news.is_alone = usage.processes == 1;
    if (usage.cpu_micros > keeper->cpu_time)
        keeper->cpu_time = usage.cpu_micros;
}

static void report_usage(Keeper *keeper, KeeperNewsKind kind) {
    sample(keeper);
    keeper->news.usage.cpu_ms = keeper->cpu_time / MICROS_PER_MILLI;
    tell(keeper, kind);
    keeper->news.usage = (Usage){0};
    keeper->was_measured = true;
}

/* Returns false once there is no child left. */
static bool reap(Keeper *keeper) {
    struct signalfd_siginfo signal;
    while (read(keeper->child_signals, &signal, sizeof signal) > 0) {
    }
    int status;
    struct rusage used;
    pid_t child;
    while ((child = wait4(-1, &status, WNOHANG, &used)) > 0) {
        /* It catches a peak between two samples, but may date from an earlier game. */
        if (!keeper->was_measured)
            note_memory(keeper, (int64_t)used.ru_maxrss * 1024);
        if (child != keeper->engine.id)
            continue;
        keeper->news.status = keeper->engine.orders.has_warden
                                  ? sandbox_init_status(keeper->engine.report, status)
                                  : status;
        if (!keeper->news.fate)
            keeper->news.fate = EXIT_CAUSE_EXITED;
    }
    return child == 0;
}

static void move_to_table(KeeperOrders *orders) {
    if (CPU_EQUAL(&orders->first_cores, &orders->cores))
        return;
    orders->first_cores = orders->cores;
    sched_setaffinity(0, sizeof orders->cores, &orders->cores);
    tree_confine(&orders->cores);
}

static void obey(Keeper *keeper) {
    uint8_t command = KEEPER_KILL; /* also what end of file means */
    recv(KEEPER_CONTROL, &command, 1, 0);
    switch (command) {
    case KEEPER_SUSPEND:
        tree_signal(SIGSTOP);
        break;
    case KEEPER_RESUME:
        move_to_table(&keeper->engine.orders);
        tree_signal(SIGCONT);
        tell(keeper, NEWS_RESUMED);
        break;
    case KEEPER_MEASURE:
        report_usage(keeper, NEWS_MEASURED);
        break;
    default:
        keeper->news.fate = EXIT_CAUSE_KILLED;
    }
}

/* Returns the milliseconds until it should be called again. */
static int patrol(Keeper *keeper) {
    const KeeperOrders *orders = &keeper->engine.orders;
    Micros now = now_monotonic();
    if (now >= keeper->next_sample) {
        sample(keeper);
        if (orders->is_pinned)
            tree_confine(&orders->first_cores);
        Micros period = orders->memory_limit ? LIMITED_SAMPLE_MS : FREE_SAMPLE_MS;
        keeper->next_sample = now + period * MICROS_PER_MILLI;
    }
    return (int)((keeper->next_sample - now) / MICROS_PER_MILLI) + 1;
}

static void watch(Keeper *keeper) {
    for (int wait = patrol(keeper); !keeper->news.fate; wait = patrol(keeper)) {
        struct pollfd watched[] = {{keeper->engine.errors, POLLIN, 0},
                                   {keeper->child_signals, POLLIN, 0},
                                   {KEEPER_CONTROL, POLLIN, 0}};
        poll(watched, 3, wait);
        if (watched[0].revents)
            read_errors(keeper);
        if (watched[1].revents)
            reap(keeper);
        if (watched[2].revents && !keeper->news.fate)
            obey(keeper);
    }
}

/* A process may fork between the listing and the signal, so go on until none is left. */
static void clear_tree(Keeper *keeper) {
    while (reap(keeper)) {
        sample(keeper);
        tree_signal(SIGKILL);
        poll(&(struct pollfd){keeper->child_signals, POLLIN, 0}, 1, LIMITED_SAMPLE_MS);
    }
    read_errors(keeper);
}

/* Every signal is blocked: a shutdown's SIGTERM must leave the keeper to clear up. */
static int take_charge_of_children(void) {
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

static void excuse(Keeper *keeper, const Error *error) {
    keeper->news.fate = error->kind == ERROR_SYSTEM ? EXIT_CAUSE_STARVED : EXIT_CAUSE_NOT_STARTED;
    keeper->news.tail_length = 0;
    add_to_tail(&keeper->news, words_english(&error->sentence).text,
                strlen(words_english(&error->sentence).text));
}

int keeper_main(void) {
    prctl(PR_SET_NAME, KEEPER_NAME);
    syscall(SYS_close_range, KEEPER_CONTROL + 1, ~0U, 0);
    fcntl(KEEPER_CONTROL, F_SETFD, FD_CLOEXEC);
    /* The engine borrows this id, which is unique on the machine for as long as it runs. Were it
     * number 2 like every other engine, files named after a process id would collide. */
    pid_t outer_id = getpid();
    namespace_enter();
    Keeper keeper = {.child_signals = take_charge_of_children(), .engine.errors = -1};
    Error error;
    if (!start_engine(&keeper.engine, outer_id, &error))
        excuse(&keeper, &error);
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    watch(&keeper);
    clear_tree(&keeper);
    if (keeper.news.fate == EXIT_CAUSE_EXITED && keeper.news.status != 0 &&
        !health_check(keeper.engine.directory, &error))
        excuse(&keeper, &error);
    report_usage(&keeper, NEWS_ENDED);
    _exit(0);
}
