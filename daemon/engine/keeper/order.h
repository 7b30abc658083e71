/* What the daemon orders a keeper to start, and the message that says so. */
#pragma once

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>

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
