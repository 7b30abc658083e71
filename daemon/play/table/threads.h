/* The threads that all contests share: the main loop, where schedulers live; a loop per core, where
 * tables live; and the writer. */
#pragma once

#include "store/writer.h"

typedef struct Threads Threads;

/* How many open files the daemon needs to play at that many tables. */
int threads_descriptors_for(int tables);
/* Raises the limit on open files, or says now that it is too low rather than half way. */
bool threads_reserve_descriptors(int tables, Error *error);

/* The store is theirs until they are closed. */
Threads *threads_open(Store *store, Error *error);
/* Once every contest has ended. It waits for the last engine to be gone. */
void threads_close(Threads *threads);

/* The caller's thread runs it. */
Loop *threads_main_loop(const Threads *threads);
Loop *threads_table_loop(Threads *threads, int table);
Writer *threads_writer(const Threads *threads);
