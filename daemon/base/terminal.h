/* Standard output and standard error, for threads that may not wait for their reader: a terminal
 * can be held with Ctrl-S, and a pipe can fill. Any thread may call these.
 *
 * Between terminal_start() and terminal_stop(), texts are queued, and a thread writes them in
 * order. What does not fit in the queue is dropped, and a line says so. Before and after, and to a
 * plain file, a text is written at once. */
#pragma once

#include "arbiter/support/error.h"

bool terminal_start(Error *error);
/* Waits until all that is queued has been written. */
void terminal_stop(void);

/* To standard output. */
void terminal_print(const char *text);
/* To standard error. */
void terminal_log(const char *text);

/* False once a write to standard output has failed, which may be some time after its call. */
bool terminal_check(Error *error);
/* A program that reads standard output is far behind. Whatever feeds it should wait, lest records
 * be dropped. Never true of a terminal. */
bool terminal_is_behind(void);
