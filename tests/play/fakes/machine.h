/* The machine of one life of a simulated daemon, which a runner knows as its ports: a writer that
 * groups, delays and may fail, workers, and engines that may be missing. */
#pragma once

#include "checked_store.h"
#include "fakes/engine.h"
#include "play/ports.h"

typedef struct WriteGroup WriteGroup;

typedef struct {
    World *world;
    FaultRates fault_rates;
    int failure_rate;                  /* of commits, and of whole preflights */
    bool is_missing[MOST_ENTRIES];     /* an engine's file, by entry */
    bool has_failed;                   /* nothing more becomes durable */
    TableHost *table_of[MOST_ENTRIES]; /* where a person is playing, or null */
    int unanswered_writes, open_tables;
    WriteGroup *gathering;
    Micros inbox, writer_outbox;
} Machine;

Ports machine_ports(Machine *machine);
