/* What all tournaments share: the main loop, where schedulers live; the loops where tables live,
 * which start as they are needed; the cores; the writer; and the terminal's queue. */
#pragma once

#include "play/table/core_pool.h"
#include "store/writer.h"

typedef struct Threads Threads;

/* How many open files the daemon needs to play at that many tables. */
int threads_descriptors_for(int tables);
/* Raises the limit on open files, or says now that it is too low rather than half way. */
bool threads_reserve_descriptors(int tables, Error *error);

/* The store is theirs until they are closed. */
Threads *threads_open(Store *store, Error *error);
/* Once every table is closed. It waits for the last engine to be gone, and for the terminal. */
void threads_close(Threads *threads);

/* The caller's thread runs it. */
Loop *threads_main_loop(const Threads *threads);
Writer *threads_writer(const Threads *threads);

/* The rest is for a TableHost. */

typedef struct TableThread TableThread;

CorePool *threads_cores(Threads *threads);
/* On the main loop. `cores` is null for a table where no engine plays. If no new thread can be
 * started, the table shares one. */
TableThread *threads_lease(Threads *threads, const CoreLease *cores);
void threads_return(TableThread *thread, const CoreLease *cores);

Loop *table_thread_loop(const TableThread *thread);
/* Fair time for people, whose moves come through the main loop: it stands still while either that
 * or this thread is stalled. It runs only while the main loop has an alarm set. */
Timeline *table_thread_people_time(TableThread *thread);

/* From any thread: the daemon has room for only so many engines at tables that have no game. */
bool threads_take_idle_places(Threads *threads, int count);
void threads_return_idle_places(Threads *threads, int count);
