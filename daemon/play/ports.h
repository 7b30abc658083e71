/* All of the machine that a runner uses. The daemon gives it threads, a disk and processes, and the
 * simulation a world of its own. Nothing answers before the call has returned. */
#pragma once

#include "base/worker.h"
#include "play/pairer.h"
#include "play/preflight.h"
#include "play/table/table_host.h"

typedef struct {
    void *context;
    Timeline *timeline; /* the main loop's */
    /* Delivers it on a later turn of the main loop. */
    void (*post)(void *context, Message message);
    /* As writer_send(), or writer_send_soon() if nobody waits for it. */
    void (*write)(void *context, WriteJob job, bool is_awaited);
    void (*work)(void *context, Job job);
    /* As preflight_start(), pairer_start() and the functions of a TableHost. */
    void (*preflight)(void *context, Preflight *preflight, Callback callback);
    Pairer *(*start_pairer)(void *context, const Config *config, Tournament *tournament,
                            Callback callback);
    TableHost *(*open_table)(void *context, int number, const Config *config, bool for_engines,
                             TableHostListener listener);
    void (*play)(TableHost *host, const Assignment *assignment);
    bool (*shares_cores)(const TableHost *host, Sentence *note);
    void (*act)(TableHost *host, const SentAction *sent);
    void (*stored)(TableHost *host);
    void (*drop)(TableHost *host);
    void (*close_table)(TableHost *host);
} Ports;

Ports ports_of(Threads *threads);
