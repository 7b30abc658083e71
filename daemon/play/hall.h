/* The threads that all contests share: the main loop, where schedulers live; a loop per core, where
 * tables live; and the writer. */
#pragma once

#include "store/writer.h"

typedef struct Hall Hall;

/* How many open files the daemon needs to play at that many tables. */
int hall_descriptors_for(int tables);
/* Raises the limit on open files, or says now that it is too low rather than half way. */
bool hall_reserve_descriptors(int tables, Error *error);

/* `tables` is the most that will be in use at once. The store is the hall's until it is closed. */
Hall *hall_open(Store *store, int tables, Error *error);
/* Once every contest has ended. It waits for the last engine to be gone. */
void hall_close(Hall *hall);

/* The caller's thread runs it. */
Loop *hall_main_loop(const Hall *hall);
Loop *hall_table_loop(const Hall *hall, int table);
Writer *hall_writer(const Hall *hall);
