#include "engine/keeper/sandbox_init.h"

#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "engine/keeper/messages.h"
#include "engine/keeper/tree.h"

enum { NOT_RUN = 127, PIPES = 2 };

bool sandbox_init_request(int socket, const Order *order) {
    return packet_send(socket, &order->terms, sizeof order->terms,
                       (int[]){order->channels.input, order->channels.output}, PIPES);
}

/* The system calls that a sandbox refuses. */

/* A list of what is refused, because an engine must not lose a game to a call that nobody foresaw.
 * To a program they look absent from the kernel, and so it falls back on older ways. ptrace()
 * stays: Wine needs it, and it reaches nothing outside. */
static const int refused_calls[] = {
    /* Large parts of the kernel that no engine needs, and where it has often been broken into. */
    SCMP_SYS(bpf), SCMP_SYS(perf_event_open), SCMP_SYS(userfaultfd), SCMP_SYS(io_uring_setup),
    SCMP_SYS(io_uring_enter), SCMP_SYS(io_uring_register), SCMP_SYS(fanotify_init),
    SCMP_SYS(vmsplice),
    /* Shared with the user's other processes, whatever the namespace. */
    SCMP_SYS(add_key), SCMP_SYS(request_key), SCMP_SYS(keyctl), SCMP_SYS(syslog),
    /* Memory that no limit would count, or that would outlast the process. */
    SCMP_SYS(memfd_create), SCMP_SYS(shmget), SCMP_SYS(msgget), SCMP_SYS(semget), SCMP_SYS(ipc),
    SCMP_SYS(mq_open),
    /* Ways out of the view. */
    SCMP_SYS(mount), SCMP_SYS(umount2), SCMP_SYS(pivot_root), SCMP_SYS(chroot), SCMP_SYS(fsopen),
    SCMP_SYS(fspick), SCMP_SYS(fsmount), SCMP_SYS(open_tree), SCMP_SYS(move_mount),
    SCMP_SYS(unshare), SCMP_SYS(setns), SCMP_SYS(open_by_handle_at),
    /* The machine's own business. */
    SCMP_SYS(init_module), SCMP_SYS(finit_module), SCMP_SYS(delete_module), SCMP_SYS(kexec_load),
    SCMP_SYS(kexec_file_load), SCMP_SYS(reboot), SCMP_SYS(swapon), SCMP_SYS(swapoff),
    SCMP_SYS(acct), SCMP_SYS(quotactl), SCMP_SYS(iopl), SCMP_SYS(ioperm)};

static int refuse_family(scmp_filter_ctx filter, enum scmp_compare relation, int family) {
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(EAFNOSUPPORT), SCMP_SYS(socket), 1,
                            SCMP_A0(relation, (scmp_datum_t)family, 0));
}

/* Some, such as vsock, know no network namespace. */
static int refuse_rare_sockets(scmp_filter_ctx filter) {
    int failure = refuse_family(filter, SCMP_CMP_GT, AF_NETLINK);
    for (int family = AF_INET + 1; !failure && family < AF_NETLINK; family++)
        if (family != AF_INET6)
            failure = refuse_family(filter, SCMP_CMP_EQ, family);
    return failure;
}

static int allow_32_bit_programs(scmp_filter_ctx filter) {
    if (seccomp_arch_native() == SCMP_ARCH_X86_64)
        return seccomp_arch_add(filter, SCMP_ARCH_X86);
    return seccomp_arch_native() == SCMP_ARCH_AARCH64 ? seccomp_arch_add(filter, SCMP_ARCH_ARM) : 0;
}

/* A rule holds for the architectures added before it. Those on sockets come first, since 32-bit x86
 * passes the family in memory, which a filter cannot read. */
static int add_rules(scmp_filter_ctx filter) {
    int failure = refuse_rare_sockets(filter);
    if (!failure)
        failure = allow_32_bit_programs(filter);
    for (int i = 0; !failure && i < COUNT_OF(refused_calls); i++)
        failure = seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), refused_calls[i], 0);
    return failure;
}

/* For this process and all that it starts, for good. Sets errno if it fails. */
static bool filter_install(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    int failure = filter ? add_rules(filter) : -ENOMEM;
    /* Some kernels would otherwise turn off speculation, which slows an engine. */
    seccomp_attr_set(filter, SCMP_FLTATR_CTL_SSB, 1);
    if (!failure)
        failure = seccomp_load(filter);
    seccomp_release(filter);
    errno = -failure;
    return !failure;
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
