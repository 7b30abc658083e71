#include "engine/keeper/tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "arbiter/support/memory.h"

typedef struct {
    pid_t id, parent;
    int threads;
    int64_t reaped_ticks, resident_pages;
} TreeProcess;

typedef struct {
    int count;
    TreeProcess *members;
} Tree;

static bool read_proc(pid_t id, const char *name, char *text, size_t size) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", id, name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t length = read(file, text, size - 1);
    close(file);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

static bool read_member(pid_t id, TreeProcess *member) {
    /* See proc(5). */
    enum { PARENT = 4, REAPED_USER = 16, REAPED_SYSTEM = 17, THREADS = 20, RESIDENT = 24 };
    char text[1024];
    char *at = read_proc(id, "stat", text, sizeof text) ? strrchr(text, ')') : NULL;
    if (!at)
        return false;
    int64_t fields[RESIDENT + 1];
    at += strlen(") S");
    for (int field = PARENT; field <= RESIDENT; field++)
        fields[field] = strtoll(at, &at, 10);
    *member = (TreeProcess){id, (pid_t)fields[PARENT], (int)fields[THREADS],
                            fields[REAPED_USER] + fields[REAPED_SYSTEM], fields[RESIDENT]};
    return true;
}

/* The next entry that is a number, or 0 at the end. */
static pid_t next_id(DIR *folder) {
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] >= '1' && entry->d_name[0] <= '9')
            return (pid_t)strtol(entry->d_name, NULL, 10);
    return 0;
}

static Tree read_others(pid_t self) {
    Tree all = {0};
    DIR *proc = opendir("/proc");
    if (!proc)
        return all;
    for (pid_t id; (id = next_id(proc));) {
        TreeProcess member;
        if (id != self && read_member(id, &member)) {
            all.members = mem_append(all.members, all.count, sizeof member);
            all.members[all.count++] = member;
        }
    }
    closedir(proc);
    return all;
}

/* Moves the children of `parent` up to follow the `kept` members at the front. */
static int keep_children(Tree *all, int kept, pid_t parent) {
    for (int i = kept; i < all->count; i++) {
        TreeProcess member = all->members[i];
        if (member.parent == parent) {
            all->members[i] = all->members[kept];
            all->members[kept++] = member;
        }
    }
    return kept;
}

static Tree read_tree(void) {
    if (waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0)
        return (Tree){0};
    pid_t self = getpid();
    Tree tree = read_others(self);
    int kept = keep_children(&tree, 0, self);
    for (int i = 0; i < kept; i++)
        kept = keep_children(&tree, kept, tree.members[i].id);
    tree.count = kept;
    return tree;
}

static int64_t own_cpu_micros(pid_t id) {
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(id, &clock) != 0 || clock_gettime(clock, &time) != 0)
        return 0;
    return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

int64_t tree_cpu_micros(const struct rusage *used) {
    return (int64_t)(used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1000000 +
           used->ru_utime.tv_usec + used->ru_stime.tv_usec;
}

static int64_t reaped_cpu_micros(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return tree_cpu_micros(&used);
}

TreeUsage tree_measure(void) {
    Tree tree = read_tree();
    TreeUsage usage = {.cpu_micros = reaped_cpu_micros(), .processes = tree.count};
    for (int i = 0; i < tree.count; i++) {
        usage.threads += tree.members[i].threads;
        usage.resident += tree.members[i].resident_pages * sysconf(_SC_PAGESIZE);
        usage.cpu_micros += own_cpu_micros(tree.members[i].id) +
                            tree.members[i].reaped_ticks * 1000000 / sysconf(_SC_CLK_TCK);
    }
    free(tree.members);
    return usage;
}

static int64_t proportional_memory(const TreeProcess *member) {
    char text[2048];
    const char *line =
        read_proc(member->id, "smaps_rollup", text, sizeof text) ? strstr(text, "\nPss:") : NULL;
    if (line)
        return strtoll(line + strlen("\nPss:"), NULL, 10) * 1024;
    /* Either it hides its maps, or it has just exited and holds nothing now. */
    TreeProcess now;
    return read_member(member->id, &now) ? now.resident_pages * sysconf(_SC_PAGESIZE) : 0;
}

int64_t tree_proportional_memory(void) {
    Tree tree = read_tree();
    int64_t bytes = 0;
    for (int i = 0; i < tree.count; i++)
        bytes += proportional_memory(&tree.members[i]);
    free(tree.members);
    return bytes;
}

static DIR *open_threads(pid_t id) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", id);
    return opendir(path);
}

static bool has_working_thread(pid_t id) {
    DIR *threads = open_threads(id);
    if (!threads)
        return false;
    bool works = false;
    for (pid_t thread; !works && (thread = next_id(threads));) {
        char name[32], text[128];
        snprintf(name, sizeof name, "task/%d/stat", thread);
        const char *at = read_proc(id, name, text, sizeof text) ? strrchr(text, ')') : NULL;
        works = at && (strncmp(at, ") R", 3) == 0 || strncmp(at, ") D", 3) == 0);
    }
    closedir(threads);
    return works;
}

/* Only its first thread counts: others may be timers, which sleep for ever. */
static bool sleeps(pid_t id) {
    char text[32];
    long call = read_proc(id, "syscall", text, sizeof text) ? strtol(text, NULL, 10) : -1;
    return call == SYS_nanosleep || call == SYS_clock_nanosleep;
}

bool tree_is_busy(int64_t *cpu_micros) {
    Tree tree = read_tree();
    bool is_busy = false;
    *cpu_micros = 0;
    for (int i = 0; i < tree.count; i++) {
        pid_t id = tree.members[i].id;
        is_busy = is_busy || has_working_thread(id) || sleeps(id);
        *cpu_micros += own_cpu_micros(id);
    }
    free(tree.members);
    return is_busy;
}

void tree_signal(int signal) {
    /* First in a namespace of its own, the keeper can reach all the others in one step. */
    if (getpid() == 1) {
        kill(-1, signal);
        return;
    }
    Tree tree = read_tree();
    for (int i = 0; i < tree.count; i++)
        kill(tree.members[i].id, signal);
    free(tree.members);
}

static void confine_thread(pid_t thread, const cpu_set_t *cores) {
    cpu_set_t current, inside;
    if (sched_getaffinity(thread, sizeof current, &current) != 0)
        return;
    CPU_AND(&inside, &current, cores);
    if (!CPU_EQUAL(&inside, &current))
        sched_setaffinity(thread, sizeof *cores, cores);
}

void tree_confine(const cpu_set_t *cores) {
    Tree tree = read_tree();
    for (int i = 0; i < tree.count; i++) {
        DIR *threads = open_threads(tree.members[i].id);
        if (!threads)
            continue;
        for (pid_t thread; (thread = next_id(threads));)
            confine_thread(thread, cores);
        closedir(threads);
    }
    free(tree.members);
}
