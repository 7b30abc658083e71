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
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/now.h"
#include "engine/keeper/health.h"
#include "engine/keeper/namespace.h"
#include "engine/keeper/prefix.h"
#include "engine/keeper/sandbox_init.h"
#include "engine/keeper/tree.h"

enum { LIMITED_SAMPLE_MS = 20, FREE_SAMPLE_MS = 250 };

typedef struct {
    KeeperSetup setup;
    const char *directory;
    char *prefix;    /* Wine's, or null */
    int init_status; /* to read from its sandbox's init, if it has one */
    pid_t id;
    int errors; /* the engine's standard error, to read */
} Child;

typedef struct {
    Child engine;
    int child_signals;
    KeeperReport report;
    Micros next_sample;
    Micros cpu_time; /* the most yet seen: what a sandbox takes down with it is never accounted */
    Micros cpu_at_last_look;
    bool was_measured;
} Keeper;

static char *next_text(char **texts) {
    char *text = *texts;
    *texts += strlen(text) + 1;
    return text;
}

/* Ignored and blocked signals would otherwise pass to the engine. */
static void reset_signals(void) {
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* Debian's wineserver leaves a new folder in TMPDIR at every start. */
static void use_prefix(char *prefix, char **words) {
    setenv("WINEPREFIX", prefix, 1);
    setenv("TMPDIR", prefix, 1);
    for (; *words; words++)
        if (strcmp(*words, PREFIX_PLACEHOLDER) == 0)
            *words = prefix;
}

static void explain_exec(const char *program, Error *error) {
    if (errno == ENOENT && access(program, F_OK) == 0)
        error_set(error, ERROR_INPUT, "interpreter-missing", ARG_TEXT("path", program));
    else
        error_set(error, ERROR_INPUT, "cannot-run-program", ARG_TEXT("path", program),
                  ARG_TEXT("why", strerror(errno)));
}

/* Returns only if it fails. */
static void become_engine(const Child *engine, char *texts, Error *error) {
    const KeeperSetup *setup = &engine->setup;
    const char *directory = engine->directory;
    const char *program = next_text(&texts);
    char **words = mem_new((size_t)setup->word_count + 1, sizeof *words);
    for (int i = 0; i < setup->word_count; i++)
        words[i] = next_text(&texts);
    for (int i = 0; i < setup->variable_count; i++)
        putenv(next_text(&texts));
    if (engine->prefix)
        use_prefix(engine->prefix, words);
    send(KEEPER_CONTROL, &(KeeperReportKind){KEEPER_STARTED}, sizeof(KeeperReportKind),
         MSG_NOSIGNAL);
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* An engine that crashes for three days must not fill the disk with cores. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    reset_signals();
    if (setup->has_sandbox_init)
        sandbox_init_set_output_aside();
    if (chdir(directory) != 0) {
        error_set(error, ERROR_INPUT, "cannot-enter-folder", ARG_TEXT("path", directory),
                  ARG_TEXT("why", strerror(errno)));
    } else {
        execv(program, words);
        explain_exec(program, error);
    }
    if (errno == EAGAIN || errno == ENOMEM || errno == EMFILE || errno == ENFILE)
        error->kind = ERROR_SYSTEM;
    free(words);
}

static bool fork_engine(Child *engine, char *texts, pid_t id, Error *error) {
    int errors[2], failure[2];
    if (pipe2(errors, O_CLOEXEC) != 0 || pipe2(failure, O_CLOEXEC) != 0 ||
        (engine->id = namespace_fork(id)) < 0)
        return error_set(error, ERROR_SYSTEM, "cannot-start-process",
                         ARG_TEXT("why", strerror(errno)));
    if (engine->id == 0) {
        dup2(errors[1], STDERR_FILENO);
        become_engine(engine, texts, error);
        _exit(write(failure[1], error, offsetof(Error, sentence.packed) + error->sentence.length) <
                      0
                  ? 2
                  : 1);
    }
    close(errors[1]);
    close(failure[1]);
    engine->errors = errors[0];
    fcntl(engine->errors, F_SETFL, O_NONBLOCK);
    ssize_t length = read(failure[0], error, sizeof *error);
    close(failure[0]);
    return length <= 0;
}

/* `id` is the process id that the engine should have in a namespace. The error is ERROR_SYSTEM if
 * the fault is the machine's. */
static bool start_engine(Child *engine, pid_t id, Error *error) {
    static char message[KEEPER_MAX_SETUP];
    if (recv(KEEPER_CONTROL, message, sizeof message, 0) < (ssize_t)sizeof engine->setup)
        return error_set(error, ERROR_SYSTEM, "keeper-not-told");
    memcpy(&engine->setup, message, sizeof engine->setup);
    char *texts = message + sizeof engine->setup;
    engine->directory = next_text(&texts);
    const char *wine_folder = next_text(&texts);
    /* The keeper moves too: unpinned, it would otherwise pass on the cores of whoever spawned it.
     */
    sched_setaffinity(0, sizeof engine->setup.first_cores, &engine->setup.first_cores);
    if (engine->setup.has_sandbox_init && (engine->init_status = sandbox_init_prepare()) < 0)
        return error_set(error, ERROR_SYSTEM, "cannot-prepare-sandbox",
                         ARG_TEXT("why", strerror(errno)));
    if (*wine_folder && !(engine->prefix = prefix_claim(wine_folder, error)))
        return false;
    return fork_engine(engine, texts, id, error);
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

static void read_errors(Keeper *keeper) {
    static char bytes[1 << 16];
    ssize_t length = read(keeper->engine.errors, bytes, sizeof bytes);
    if (length > 0)
        add_to_tail(&keeper->report, bytes, (size_t)length);
    else if (length == 0)
        keeper->engine.errors = -1;
}

static void sample(Keeper *keeper) {
    const KeeperSetup *setup = &keeper->engine.setup;
    TreeUsage usage = tree_measure();
    if (setup->memory_limit && usage.resident > setup->memory_limit) {
        usage.resident = tree_proportional_memory();
        if (usage.resident > setup->memory_limit && !keeper->report.cause)
            keeper->report.cause = EXIT_CAUSE_OVER_MEMORY;
    }
    note_memory(keeper, usage.resident);
    keeper->report.is_alone = usage.processes == 1;
    if (usage.cpu_micros > keeper->cpu_time)
        keeper->cpu_time = usage.cpu_micros;
}

static void report_usage(Keeper *keeper, KeeperReportKind kind) {
    sample(keeper);
    keeper->report.usage.cpu_ms = keeper->cpu_time / MICROS_PER_MILLI;
    tell(keeper, kind);
    keeper->report.usage = (Usage){0};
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
        keeper->report.status = keeper->engine.setup.has_sandbox_init
                                    ? sandbox_init_status(keeper->engine.init_status, status)
                                    : status;
        if (!keeper->report.cause)
            keeper->report.cause = EXIT_CAUSE_EXITED;
    }
    return child == 0;
}

static void move_to_table(KeeperSetup *setup) {
    if (CPU_EQUAL(&setup->first_cores, &setup->cores))
        return;
    setup->first_cores = setup->cores;
    sched_setaffinity(0, sizeof setup->cores, &setup->cores);
    tree_confine(&setup->cores);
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
        tree_signal(SIGSTOP);
        break;
    case KEEPER_RESUME:
        move_to_table(&keeper->engine.setup);
        tree_signal(SIGCONT);
        tell(keeper, KEEPER_RESUMED);
        break;
    case KEEPER_MEASURE:
        report_usage(keeper, KEEPER_MEASURED);
        break;
    case KEEPER_LOOK:
        look(keeper);
        break;
    default:
        keeper->report.cause = EXIT_CAUSE_KILLED;
    }
}

/* Returns the milliseconds until it should be called again. */
static int sample_if_due(Keeper *keeper) {
    const KeeperSetup *setup = &keeper->engine.setup;
    Micros now = now_monotonic();
    if (now >= keeper->next_sample) {
        sample(keeper);
        if (setup->is_pinned)
            tree_confine(&setup->first_cores);
        Micros period = setup->memory_limit ? LIMITED_SAMPLE_MS : FREE_SAMPLE_MS;
        keeper->next_sample = now + period * MICROS_PER_MILLI;
    }
    return (int)((keeper->next_sample - now) / MICROS_PER_MILLI) + 1;
}

static void watch(Keeper *keeper) {
    for (int wait = sample_if_due(keeper); !keeper->report.cause; wait = sample_if_due(keeper)) {
        struct pollfd watched[] = {{keeper->engine.errors, POLLIN, 0},
                                   {keeper->child_signals, POLLIN, 0},
                                   {KEEPER_CONTROL, POLLIN, 0}};
        poll(watched, 3, wait);
        if (watched[0].revents)
            read_errors(keeper);
        if (watched[1].revents)
            reap(keeper);
        if (watched[2].revents && !keeper->report.cause)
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

static void explain_ending(Keeper *keeper, const Error *error) {
    keeper->report.cause =
        error->kind == ERROR_SYSTEM ? EXIT_CAUSE_STARVED : EXIT_CAUSE_NOT_STARTED;
    keeper->report.tail_length = 0;
    add_to_tail(&keeper->report, error->sentence.packed, error->sentence.length);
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
        explain_ending(&keeper, &error);
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    watch(&keeper);
    clear_tree(&keeper);
    if (keeper.report.cause == EXIT_CAUSE_EXITED && keeper.report.status != 0 &&
        !health_check(keeper.engine.directory, &error))
        explain_ending(&keeper, &error);
    report_usage(&keeper, KEEPER_ENDED);
    _exit(0);
}
