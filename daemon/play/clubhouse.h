/* The inside of a EventSet, for club.c, which keeps its tournaments, and admission.c, which takes
 * them in. */
#pragma once

#include "play/direction.h"
#include "play/event_set.h"

typedef struct Arrival Arrival;

struct EventSet {
    Threads *hall;
    char *database;
    Listeners audience;
    int count;
    Runner **directors;
    Arrival *arrivals; /* on their way in */
    bool is_serving, is_closing;
    bool accepts_changes; /* while it is being restored, when nobody else can add to it */
    Error failure;
};

void event_set_fail(EventSet *club, const Error *failure);
