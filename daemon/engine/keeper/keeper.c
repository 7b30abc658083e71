#include "engine/keeper/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arbiter/support/error.h"
#include "base/now.h"
#include "engine/keeper/child.h"
#include "engine/keeper/namespace.h"
#include "engine/keeper/sandbox_init.h"
#include "engine/keeper/tree.h"

enum { LIMITED_SAMPLE_MS = 20, FREE_SAMPLE_MS = 250 };

typedef struct {
    Child child;
    int child_signals;
    /* The rest is of the present order. */
    Order order;
    KeeperReport report;
    Micros next_sample;
    Micros cpu_before; /* of the tree, under earlier orders */
    Micros cpu_time;   /* the most yet seen: what a sandbox takes down with it is never accounted */
    Micros cpu_at_last_look;
    bool was_measured, is_suspended;
} Keeper;

static void end_for(Keeper *keeper, ExitCause cause) {
    if (!keeper->report.cause)
        keeper->report.cause = cause;
}

static void note_cpu_time(Keeper *keeper, Micros time) {
    if (time > keeper->cpu_time)
        keeper->cpu_time = time;
}

static void note_memory(Keeper *keeper, int64_t bytes) {
    if (bytes > keeper->report.usage.peak_memory)
        keeper->report.usage.peak_memory = bytes;
}

static void tell(Keeper *keeper, KeeperReportKind kind) {
    keeper->report.kind = kind;
    size_t tail = kind == KEEPER_ENDED ? (size_t)keeper->report.tail_length : 0;
    send(KEEPER_CONTROL, &keeper->report, offsetof(KeeperReport, tail) + tail, MSG_NOSIGNAL);
}

static void add_to_tail(KeeperReport *report, const char *bytes, size_t length) {
    size_t room = sizeof report->tail;
    size_t added = length < room ? length : room;
    size_t held = (size_t)report->tail_length;
    size_t kept = held < room - added ? held : room - added;
    memmove(report->tail, report->tail + held - kept, kept);
    memcpy(report->tail + kept, bytes + length - added, added);
    report->tail_length = (int)(kept + added);
}

static void close_once(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* Returns whether there was any. */
static bool read_errors(Keeper *keeper) {
    static char bytes[1 << 16];
    ssize_t length = read(keeper->child.errors, bytes, sizeof bytes);
    if (length > 0)
        add_to_tail(&keeper->report, bytes, (size_t)length);
    else if (length == 0)
        close_once(&keeper->child.errors);
    return length > 0;
}

static bool is_over_disk(const Child *child) {
    return quota_is_exceeded(&child->private_folder) || quota_is_exceeded(&child->wine_prefix);
}

static void sample(Keeper *keeper) {
    const OrderTerms *terms = &keeper->order.terms;
    TreeUsage usage = tree_measure();
    if (terms->sandbox.processes &&
        usage.threads - SANDBOX_OWN_PROCESSES > terms->sandbox.processes) {
        end_for(keeper, EXIT_CAUSE_OVER_PROCESSES);
        tree_signal(SIGKILL); /* before they multiply further */
    }
    if (terms->memory_limit && usage.resident > terms->memory_limit) {
        usage.resident = tree_proportional_memory();
        if (usage.resident > terms->memory_limit)
            end_for(keeper, EXIT_CAUSE_OVER_MEMORY);
    }
    if (is_over_disk(&keeper->child))
        end_for(keeper, EXIT_CAUSE_OVER_DISK);
    note_memory(keeper, usage.resident);
    note_cpu_time(keeper, usage.cpu_micros - keeper->cpu_before);
    if (terms->sandbox.cpu_ms && keeper->cpu_time / MICROS_PER_MILLI > terms->sandbox.cpu_ms)
        end_for(keeper, EXIT_CAUSE_OVER_CPU_TIME);
    keeper->report.is_alone = usage.processes == 1;
}

static void report_usage(Keeper *keeper, KeeperReportKind kind) {
    keeper->report.usage.cpu_ms = keeper->cpu_time / MICROS_PER_MILLI;
    tell(keeper, kind);
    keeper->report.usage = (Usage){0};
    keeper->was_measured = true;
}

/* The kernel's own figure catches a peak between two samples, but may date from an earlier game. */
static void note_peak_at_exit(Keeper *keeper, int64_t bytes) {
    if (!keeper->was_measured)
        note_memory(keeper, bytes);
}

static void note_exit(Keeper *keeper, int status) {
    if (!keeper->report.cause)
        keeper->report.status = status;
    end_for(keeper, EXIT_CAUSE_EXITED);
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
        note_peak_at_exit(keeper, (int64_t)used.ru_maxrss * 1024);
        if (child != keeper->child.id)
            continue;
        keeper->child.id = 0;
        note_exit(keeper, status);
    }
    return child == 0;
}

static void read_sandbox_ending(Keeper *keeper) {
    SandboxEnding ending;
    if (recv(keeper->child.init, &ending, sizeof ending, 0) != sizeof ending) {
        close_once(&keeper->child.init); /* bubblewrap's exit will say why */
        return;
    }
    note_peak_at_exit(keeper, ending.peak_memory);
    note_cpu_time(keeper, ending.cpu_time);
    note_exit(keeper, ending.status);
}

static void move_to_table(OrderTerms *terms) {
    if (CPU_EQUAL(&terms->first_cores, &terms->cores))
        return;
    terms->first_cores = terms->cores;
    sched_setaffinity(0, sizeof terms->cores, &terms->cores);
    tree_confine(&terms->cores);
}

static void suspend(Keeper *keeper, bool is_suspended) {
    if (is_suspended || keeper->is_suspended)
        tree_signal(is_suspended ? SIGSTOP : SIGCONT);
    keeper->is_suspended = is_suspended;
}

/* One look could miss work that passes from one process to another. */
static void look(Keeper *keeper) {
    Micros before = keeper->cpu_at_last_look;
    bool is_busy = tree_is_busy(&keeper->cpu_at_last_look);
    tell(keeper, is_busy || keeper->cpu_at_last_look != before ? KEEPER_BUSY : KEEPER_IDLE);
}

static void read_command(Keeper *keeper) {
    uint8_t command = KEEPER_KILL; /* also what end of file means */
    recv(KEEPER_CONTROL, &command, 1, 0);
    switch (command) {
    case KEEPER_SUSPEND:
        suspend(keeper, true);
        break;
    case KEEPER_RESUME:
        move_to_table(&keeper->order.terms);
        suspend(keeper, false);
        tell(keeper, KEEPER_RESUMED);
        break;
    case KEEPER_MEASURE:
        sample(keeper);
        report_usage(keeper, KEEPER_MEASURED);
        break;
    case KEEPER_LOOK:
        look(keeper);
        break;
    default:
        keeper->report.cause = EXIT_CAUSE_KILLED;
    }
}

static Micros sample_period(const OrderTerms *terms) {
    bool is_limited = terms->memory_limit || terms->sandbox.disk || terms->sandbox.processes;
    return (Micros)(is_limited ? LIMITED_SAMPLE_MS : FREE_SAMPLE_MS) * MICROS_PER_MILLI;
}

/* Returns the milliseconds until it should be called again. */
static int sample_if_due(Keeper *keeper) {
    const OrderTerms *terms = &keeper->order.terms;
    Micros now = now_monotonic();
    if (now >= keeper->next_sample) {
        sample(keeper);
        if (terms->is_pinned)
            tree_confine(&terms->first_cores);
        keeper->next_sample = now + sample_period(terms);
    }
    return (int)((keeper->next_sample - now) / MICROS_PER_MILLI) + 1;
}

static void watch(Keeper *keeper) {
    keeper->next_sample = now_monotonic() + sample_period(&keeper->order.terms);
    for (int wait = sample_if_due(keeper); !keeper->report.cause; wait = sample_if_due(keeper)) {
        struct pollfd watched[] = {{keeper->child.errors, POLLIN, 0},
                                   {keeper->child.init, POLLIN, 0},
                                   {keeper->child_signals, POLLIN, 0},
                                   {KEEPER_CONTROL, POLLIN, 0}};
        poll(watched, 4, wait);
        if (watched[0].revents)
            read_errors(keeper);
        if (watched[1].revents)
            read_sandbox_ending(keeper);
        if (watched[2].revents)
            reap(keeper);
        if (watched[3].revents && !keeper->report.cause)
            read_command(keeper);
    }
}

/* A process may fork between the listing and the signal, so go on until none is left. */
static void clear_tree(Keeper *keeper) {
    while (reap(keeper)) {
        sample(keeper);
        tree_signal(SIGKILL);
        poll(&(struct pollfd){keeper->child_signals, POLLIN, 0}, 1, LIMITED_SAMPLE_MS);
    }
    sample(keeper);
}

/* The kernel does not hold root to a number of processes. Then only the keeper does, which must get
 * a core however many there are. */
static void outrank_tree(const SandboxTerms *sandbox, bool outranks) {
    if (sandbox->processes && getuid() == 0)
        sched_setscheduler(0, (outranks ? SCHED_FIFO : SCHED_OTHER) | SCHED_RESET_ON_FORK,
                           &(struct sched_param){outranks});
}

static bool has_exited_cleanly(const Keeper *keeper) {
    return keeper->report.cause == EXIT_CAUSE_EXITED && keeper->report.status == 0;
}

/* A sandbox's init reports only once it is alone. A Wine prefix serves once. */
static bool can_stay(const Keeper *keeper) {
    const SandboxTerms *sandbox = &keeper->order.terms.sandbox;
    return has_exited_cleanly(keeper) && !*keeper->order.wine_folder &&
           (!sandbox->is_on || (sandbox->id && keeper->child.id));
}

static void watch_and_clear(Keeper *keeper) {
    const SandboxTerms *sandbox = &keeper->order.terms.sandbox;
    outrank_tree(sandbox, true);
    watch(keeper);
    if (sandbox->is_on && can_stay(keeper))
        suspend(keeper, false);
    else
        clear_tree(keeper);
    outrank_tree(sandbox, false);
    while (read_errors(keeper)) {
    }
}

static void explain_ending(Keeper *keeper, const Error *error) {
    keeper->report.cause =
        error->kind == ERROR_SYSTEM ? EXIT_CAUSE_STARVED : EXIT_CAUSE_NOT_STARTED;
    keeper->report.tail_length = 0;
    add_to_tail(&keeper->report, error->sentence.packed, error->sentence.length);
}

/* A full folder is the likely cause of whatever ending came before the next sample. */
static void save_private_folder(Keeper *keeper) {
    const Child *child = &keeper->child;
    Error error;
    if (keeper->report.cause == EXIT_CAUSE_OVER_DISK || is_over_disk(child) ||
        !quota_fits(&child->private_folder))
        keeper->report.cause = EXIT_CAUSE_OVER_DISK;
    else if (!quota_save(&child->private_folder, &error))
        explain_ending(keeper, &error);
}

/* Whether the machine could have been the cause of an engine's death. */

/* The engine's death has just made room for one or two of each, so ask for more than that. */
enum { SPARE = 8 };

static bool has_processes(Error *error) {
    pid_t child = 0;
    for (int i = 0; i < SPARE && child >= 0; i++)
        if ((child = fork()) == 0)
            _exit(0);
    bool enough = child > 0 || error_set(error, ERROR_SYSTEM, "out-of-processes",
                                         ARG_TEXT("why", strerror(errno)));
    while (wait(NULL) > 0) {
    }
    return enough;
}

/* The keeper is about to exit, which closes them. */
static bool has_files(Error *error) {
    int ends[2];
    for (int i = 0; i < SPARE; i++)
        if (pipe(ends) != 0)
            return error_set(error, ERROR_SYSTEM, "out-of-files", ARG_TEXT("why", strerror(errno)));
    return true;
}

static bool has_disk(const char *directory, Error *error) {
    struct statvfs disk;
    if (statvfs(directory, &disk) != 0 || (disk.f_flag & ST_RDONLY) || disk.f_blocks == 0)
        return true;
    return (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) > 0 ||
           error_set(error, ERROR_SYSTEM, "engine-disk-full", ARG_TEXT("path", directory));
}

/* False if it has no room for a few more processes or files, or none on the disk of `directory`. */
static bool has_resources(const char *directory, Error *error) {
    return has_disk(directory, error) && has_processes(error) && has_files(error);
}

static void check_machine(Keeper *keeper) {
    Error error;
    if (keeper->report.cause == EXIT_CAUSE_EXITED && keeper->report.status != 0 &&
        !has_resources(keeper->order.directory, &error))
        explain_ending(keeper, &error);
}

/* Returns whether it stays for another order. */
static bool run_order(Keeper *keeper) {
    const OrderTerms *terms = &keeper->order.terms;
    /* Unpinned too, or it would pass on the cores of whoever spawned it, or of its last table. */
    sched_setaffinity(0, sizeof terms->first_cores, &terms->first_cores);
    keeper->cpu_before = tree_measure().cpu_micros;
    Error error;
    if (child_start(&keeper->child, &keeper->order, &error)) {
        watch_and_clear(keeper);
        save_private_folder(keeper);
        check_machine(keeper);
    } else {
        explain_ending(keeper, &error);
        clear_tree(keeper);
    }
    keeper->report.stays = can_stay(keeper);
    if (!keeper->report.stays)
        clear_tree(keeper);
    if (!keeper->child.id)
        close_once(&keeper->child.errors);
    report_usage(keeper, KEEPER_ENDED);
    order_free(&keeper->order);
    return keeper->report.stays;
}

/* Once it has waited in vain, or lost its sandbox, it shuts its socket. So an order is either
 * refused, or there to be read. */
static bool await_order(Keeper *keeper) {
    *keeper =
        (Keeper){keeper->child, keeper->child_signals, .report.has_namespace = namespace_is_own()};
    for (bool has_ended = false; !has_ended;) {
        struct pollfd watched[] = {{KEEPER_CONTROL, POLLIN, 0}, {keeper->child.init, POLLIN, 0}};
        if (poll(watched, 2, KEEPER_IDLE_MS) == 0 || watched[1].revents)
            shutdown(KEEPER_CONTROL, SHUT_RD);
        if (order_receive(KEEPER_CONTROL, &keeper->order, &has_ended)) {
            dup3(keeper->order.channels.control, KEEPER_CONTROL, O_CLOEXEC);
            close(keeper->order.channels.control);
            return !watched[1].revents;
        }
    }
    return false;
}

/* Every signal is blocked: a shutdown's SIGTERM must leave the keeper to clear up. */
static int become_subreaper(void) {
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* An engine that crashes for three days must not fill the disk with cores. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

static void keep_own_program(void) {
    int program = open("/proc/self/exe", O_PATH | O_CLOEXEC);
    dup3(program, SANDBOX_INIT_DESCRIPTOR, O_CLOEXEC);
    close(program);
}

int keeper_main(void) {
    prctl(PR_SET_NAME, KEEPER_NAME);
    syscall(SYS_close_range, KEEPER_CONTROL + 1, ~0U, 0);
    namespace_enter();
    keep_own_program();
    Keeper keeper = {{.errors = -1, .init = -1}, .child_signals = become_subreaper()};
    while (await_order(&keeper) && run_order(&keeper)) {
    }
    clear_tree(&keeper);
    _exit(0);
}
