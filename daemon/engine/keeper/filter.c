#include "engine/keeper/filter.h"

#include <errno.h>
#include <seccomp.h>
#include <sys/socket.h>

#include "arbiter/support/memory.h"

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

bool filter_install(void) {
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
