#include "engine/keeper/sandbox_init.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/keeper/filter.h"
#include "engine/keeper/packet.h"
#include "engine/keeper/tree.h"

enum { NOT_RUN = 127, PIPES = 2 };

bool sandbox_init_request(int socket, const Order *order) {
    return packet_send(socket, &order->terms, sizeof order->terms,
                       (int[]){order->channels.input, order->channels.output}, PIPES);
}

/* A desktop's scheduler shares time among sessions first, so the session is made nice too. */
static void take_lowest_priority(void) {
    enum { NICEST = 19, OF_PROCESS = 1, IDLE_CLASS = 3 << 13 }; /* see ioprio_set(2) */
    setrlimit(RLIMIT_NICE, &(struct rlimit){0, 0});
    setpriority(PRIO_PROCESS, 0, NICEST);
    sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    syscall(SYS_ioprio_set, OF_PROCESS, 0, IDLE_CLASS);
    prctl(PR_SET_DUMPABLE, 1); /* or else its own files in /proc are root's */
    int session = open("/proc/self/autogroup", O_WRONLY | O_CLOEXEC);
    if (session >= 0)
        dprintf(session, "%d", NICEST);
}

/* The kernel counts the init too. One more than the limit is let through, for the keeper to see. */
static void limit_processes(int limit) {
    rlim_t most = (rlim_t)limit + 2;
    setrlimit(RLIMIT_NPROC, &(struct rlimit){most, most});
}

static void become_engine(char *const *words, const SandboxTerms *terms, const int *pipes) {
    dup2(pipes[0], STDIN_FILENO);
    dup2(pipes[1], STDOUT_FILENO);
    if (terms->processes)
        limit_processes(terms->processes);
    if (terms->is_command) {
        dup2(STDOUT_FILENO, STDERR_FILENO);
        take_lowest_priority();
    }
    execvp(words[0], words);
    fprintf(stderr, "cannot run %s in the sandbox: %s\n", words[0],
            errno == ENOENT && access(words[0], F_OK) == 0
                ? "its interpreter or loader is not there (or its #! line ends in CRLF)"
                : strerror(errno));
    _exit(NOT_RUN);
}

/* As the first process of its namespace, it reaches all the others in one step. */
static SandboxEnding wait_for_all(pid_t engine) {
    SandboxEnding ending = {0};
    int status;
    struct rusage used;
    for (pid_t child; (child = wait4(-1, &status, __WALL, &used)) > 0;) {
        ending.cpu_time += tree_cpu_micros(&used);
        if ((int64_t)used.ru_maxrss * 1024 > ending.peak_memory)
            ending.peak_memory = (int64_t)used.ru_maxrss * 1024;
        if (child != engine)
            continue;
        engine = 0;
        ending.status = status;
        kill(-1, SIGKILL);
    }
    return ending;
}

static bool serve(char *const *words) {
    OrderTerms terms;
    int pipes[PIPES];
    if (packet_receive(STDIN_FILENO, &terms, sizeof terms, pipes, PIPES) <= 0 || pipes[1] < 0)
        return false;
    sched_setaffinity(0, sizeof terms.first_cores, &terms.first_cores);
    pid_t engine = fork();
    if (engine == 0)
        become_engine(words, &terms.sandbox, pipes);
    if (engine < 0) {
        perror("cannot start a process");
        return false;
    }
    close(pipes[0]);
    close(pipes[1]);
    SandboxEnding ending = wait_for_all(engine);
    return send(STDIN_FILENO, &ending, sizeof ending, MSG_NOSIGNAL) > 0;
}

int sandbox_init_main(char *const *words) {
    if (getpid() != 1) /* anywhere else, clearing up would kill all of the user's processes */
        return NOT_RUN;
    prctl(PR_SET_NAME, "sandbox-init");
    prctl(PR_SET_DUMPABLE, 0); /* keeps the engine from its descriptors */
    close(SANDBOX_INIT_DESCRIPTOR);
    if (filter_install())
        while (serve(words)) {
        }
    else
        perror("cannot filter system calls");
    _exit(NOT_RUN);
}
