/* The keeper's descendants, as /proc shows them. The keeper is a subreaper, so a process stays
 * among them whatever group or session it moves to, and whichever of its ancestors dies. */
#pragma once

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>

typedef struct {
    int64_t resident; /* bytes; a page that several processes share counts for each */
    int64_t cpu_micros;
    int processes, threads;
} TreeUsage;

int64_t tree_cpu_micros(const struct rusage *used);
/* The CPU time includes that of the processes that have ended. */
TreeUsage tree_measure(void);
/* Resident bytes with each shared page divided among its users: exact, but slower. */
int64_t tree_proportional_memory(void);
/* Whether any of it runs, waits for a disk, or sleeps for a set time. Also gives the CPU time of
 * its living processes. */
bool tree_is_busy(int64_t *cpu_micros);
void tree_signal(int signal);
/* Puts back any thread that has moved itself to other cores. */
void tree_confine(const cpu_set_t *cores);
