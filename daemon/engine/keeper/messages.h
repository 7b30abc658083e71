/* What the daemon and a keeper send each other: an order to start a program, then commands and
 * reports.
 *
 * Starting a keeper costs more than starting a small engine, so after a clean exit it waits a
 * moment for another order. Each order brings a packet socket of its own, which carries the
 * commands and reports, and then the next order. The first comes over KEEPER_CONTROL. */
#pragma once

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "player/evidence.h"

typedef struct {
    const cpu_set_t *pinned_to;   /* or null */
    const cpu_set_t *first_cores; /* or null: where it runs until it is first resumed */
} Placement;

/* Zeroed for a program that has no sandbox. A limit of 0 is none. */
typedef struct {
    bool is_on; /* the program is bubblewrap, and it runs the sandbox's init */
    /* Launches with one id, unless it is 0, are alike, and may follow each other in one sandbox. */
    uint64_t id;
    int64_t disk;    /* bytes in the private folder */
    int processes;   /* and threads */
    int64_t cpu_ms;  /* of all its processes together */
    bool is_command; /* it has the lowest priority, and its standard error goes to its output */
} SandboxTerms;

typedef struct {
    const char *directory, *program;
    char *const *words, *const *variables; /* each ends with null */
    int64_t memory_limit;                  /* resident bytes; 0 for none */
    Placement placement;
    const char *wine_folder;    /* or null; see prefix.h */
    const char *private_folder; /* or null; see quota.h */
    SandboxTerms sandbox;
} Launch;

/* The keeper's ends. */
typedef struct {
    int input, output, control;
} Channels;

/* The part of an order that has a fixed size. */
typedef struct {
    pid_t engine_id; /* for it to have in its namespace; 0 to leave that to the keeper */
    int word_count, variable_count;
    int64_t memory_limit;
    SandboxTerms sandbox;
    bool is_pinned;
    cpu_set_t cores, first_cores;
} OrderTerms;

/* A Launch as its keeper has it. It owns the two lists; the other texts last until the next. */
typedef struct {
    OrderTerms terms;
    Channels channels;
    const char *directory, *program, *wine_folder, *private_folder; /* "" for none */
    char **words, **variables;
} Order;

/* Sets errno if it fails: to EPIPE if that keeper takes no more. */
bool order_send(int socket, const Launch *launch, pid_t engine_id, Channels channels);
/* Reads one message. False if it is no order: the end, or a command that came late. */
bool order_receive(int socket, Order *order, bool *has_ended);
void order_free(Order *order);

/* While the engine runs, and when it ends. */

enum { KEEPER_CONTROL = 3, KEEPER_TAIL_SIZE = 4096, KEEPER_IDLE_MS = 2000 };

/* Each message from the daemon is one of these, in a byte. */
typedef enum {
    KEEPER_SUSPEND,
    KEEPER_RESUME,  /* answered by KEEPER_RESUMED */
    KEEPER_MEASURE, /* answered by KEEPER_MEASURED */
    KEEPER_LOOK,    /* answered by KEEPER_BUSY or KEEPER_IDLE */
    KEEPER_KILL,
} KeeperCommand;

/* KEEPER_STARTED comes from the engine's own process, just before it becomes the engine. */
typedef enum {
    KEEPER_STARTED,
    KEEPER_RESUMED,
    KEEPER_MEASURED,
    KEEPER_BUSY,
    KEEPER_IDLE, /* the tree waits, and has not run since the look before */
    KEEPER_ENDED,
} KeeperReportKind;

typedef enum {
    EXIT_CAUSE_UNKNOWN,     /* the keeper itself vanished */
    EXIT_CAUSE_NOT_STARTED, /* `tail` says why */
    EXIT_CAUSE_STARVED,     /* the machine has run out of something: `tail` says what */
    EXIT_CAUSE_EXITED,      /* by itself: see `status` */
    EXIT_CAUSE_KILLED,
    EXIT_CAUSE_OVER_MEMORY,
    EXIT_CAUSE_OVER_DISK,
    EXIT_CAUSE_OVER_PROCESSES,
    EXIT_CAUSE_OVER_CPU_TIME,
} ExitCause;

typedef struct {
    KeeperReportKind kind;
    Usage usage;   /* the peak since the last measuring, and all the CPU time so far */
    bool is_alone; /* the tree is one process */
    bool has_namespace;
    bool stays; /* it has ended, and takes another order */
    ExitCause cause;
    int status; /* as from wait() */
    int tail_length;
    char tail[KEEPER_TAIL_SIZE]; /* the end of standard error, or a Sentence as it is packed */
} KeeperReport;

/* A message on a packet socket, with descriptors that go along with it. */

enum { PACKET_MAX_DESCRIPTORS = 3 };

/* Never waits. */
bool packet_send(int socket, const void *bytes, size_t length, const int *descriptors, int count);
/* As recv(). The descriptors are closed on exec; those that did not come are -1. */
ssize_t packet_receive(int socket, void *bytes, size_t size, int *descriptors, int count);
