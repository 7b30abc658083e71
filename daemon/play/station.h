/* A table on another thread's loop, with real players and the real date. These calls only post
 * letters, and its reports come back as letters to the main loop. */
#pragma once

#include "play/assignment.h"
#include "play/hall.h"

typedef struct Station Station;

/* Each TableReport is delivered as the content of a copy of `reply`. */
Station *station_open(const Hall *hall, int table, const Config *config, Letter reply);
void station_play(Station *station, const Assignment *assignment);
void station_drop(Station *station);
/* Between games. It dismisses the engines that wait to be reused, and frees itself. */
void station_close(Station *station);
