/* One running program under its keeper, as the daemon sees it: bytes in, bytes out, and an end.
 * A Process frees itself after ended(), which always comes, from the event loop. */
#pragma once

#include <stddef.h>

#include "base/loop.h"
#include "engine/keeper/messages.h"

typedef struct {
    void (*output)(void *context, const char *bytes, size_t length);
    void (*resumed)(void *context);
    void (*measured)(void *context, Usage usage);
    /* Nothing of its tree remains, and all its output has been delivered. */
    void (*ended)(void *context, const KeeperReport *ending);
    void (*looked)(void *context, bool is_idle); /* in answer to KEEPER_LOOK */
} ProcessListener;

typedef struct Process Process;

/* Call it once, before any thread starts. */
void process_prepare_signals(void);

Process *process_start(Loop *loop, const Launch *launch, const ProcessListener *listener,
                       void *context, Error *error);
/* Never waits: what does not fit in the pipe is lost, for that program has stopped listening. */
void process_write(Process *process, const char *bytes, size_t length);
/* Delivers the output that is already waiting. */
void process_drain(Process *process);
void process_command(Process *process, KeeperCommand command);
/* Asks for the usage since the last time. Returns true if it is known at once, as it is for a lone
 * process that was measured a moment ago; otherwise measured() follows. */
bool process_measure(Process *process, Usage *usage);
/* Closes its input, and kills the tree unless it has exited within `patience_ms`. */
void process_end(Process *process, int patience_ms);

/* How it ended, such as "exit status 3". */
void process_describe_ending(const KeeperReport *ending, Sentence *description);
/* The end of its standard error, fit to show, to free(); null if it wrote none. */
char *process_error_tail(const KeeperReport *ending);
/* The same, but short enough to be the argument of a sentence. */
char *process_last_errors(const KeeperReport *ending);
