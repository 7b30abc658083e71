/* The keeper: a small process that starts one engine, watches its whole process tree, and sees to
 * it that nothing of the tree remains once the engine has exited, it is told to, or the daemon is
 * gone. It is this program under another name. Moves do not pass through it.
 *
 * Starting a keeper costs more than starting a small engine, so after a clean exit it waits a
 * moment for another order (order.h). Each order brings a packet socket of its own, which carries
 * the messages below, and then the next order. The first comes over KEEPER_CONTROL. */
#pragma once

#include <stdbool.h>

#include "player/evidence.h"

#define KEEPER_NAME "engine-keeper"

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

int keeper_main(void);
