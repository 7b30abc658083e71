#include "engine/keeper/namespace.h"

#include <fcntl.h>
#include <linux/sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t outer_id; /* of the process that waits outside, or 0 */

static bool write_file(const char *path, const char *text) {
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool written = write(file, text, strlen(text)) > 0;
    close(file);
    return written;
}

static bool map_to_itself(const char *path, unsigned id) {
    char map[32];
    snprintf(map, sizeof map, "%u %u 1", id, id);
    return write_file(path, map);
}

static bool keep_identity(uid_t user, gid_t group) {
    return write_file("/proc/self/setgroups", "deny") &&
           map_to_itself("/proc/self/uid_map", user) && map_to_itself("/proc/self/gid_map", group);
}

static bool mount_own_proc(void) {
    return mount("none", "/", NULL, MS_REC | MS_SLAVE, NULL) == 0 &&
           mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL) == 0;
}

/* Returns only if the process inside could not set up its namespace. */
static void wait_outside(pid_t inside, int ready) {
    char mark;
    bool succeeded = read(ready, &mark, 1) == 1;
    close(ready);
    waitpid(inside, NULL, 0);
    if (succeeded)
        _exit(0);
}

void namespace_enter(void) {
    uid_t user = geteuid();
    gid_t group = getegid();
    pid_t caller = getpid();
    int ready[2];
    if (pipe2(ready, O_CLOEXEC) != 0)
        return;
    struct clone_args arguments = {.flags =
                                       CLONE_NEWPID | CLONE_NEWNS | (user == 0 ? 0 : CLONE_NEWUSER),
                                   .exit_signal = SIGCHLD};
    pid_t inside = (pid_t)syscall(SYS_clone3, &arguments, sizeof arguments);
    if (inside == 0) {
        close(ready[0]);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if ((user != 0 && !keep_identity(user, group)) || !mount_own_proc() ||
            write(ready[1], "", 1) != 1)
            _exit(1);
        outer_id = caller;
    }
    close(ready[1]);
    if (inside > 0)
        wait_outside(inside, ready[0]);
    else if (inside < 0)
        close(ready[0]);
}

bool namespace_is_own(void) {
    return outer_id != 0;
}

void namespace_set_next_id(pid_t wanted) {
    char before[16];
    snprintf(before, sizeof before, "%d", (wanted ? wanted : outer_id) - 1);
    if (namespace_is_own())
        write_file("/proc/sys/kernel/ns_last_pid", before);
}
