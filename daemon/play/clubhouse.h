/* The inside of a Club, for club.c, which keeps its tournaments, and admission.c, which takes them
 * in. */
#pragma once

#include "play/club.h"
#include "play/direction.h"

typedef struct Arrival Arrival;

struct Club {
    Hall *hall;
    char *database;
    Audience audience;
    int count;
    Director **directors;
    Arrival *arrivals; /* on their way in */
    bool is_serving, is_closing;
    bool accepts_changes; /* while it is being restored, when nobody else can add to it */
    Error failure;
};

void club_fail(Club *club, const Error *failure);
