/* A tournament that is ready to be played: its file, its players, and all that the database already
 * holds of it. A Contest owns these. */
#pragma once

#include "play/agenda.h"
#include "play/assignment.h"

typedef struct {
    Config *config;
    TournamentId id; /* 0 until it is in the database */
    Tournament facts;
    Agenda agenda;
    Contestant *contestants; /* one for each of the entries in `facts` */
} Contest;

/* Takes the config over. */
Contest *contest_new(Config *config);
void contest_free(Contest *contest);

/* Takes up what the database holds under this name, if anything. Refuses if the file has changed.
 */
bool contest_resume(Contest *contest, Store *store, Error *error);
/* Makes a new contest known to the database, inside the caller's transaction. */
bool contest_register(Contest *contest, Store *store, Error *error);

Assignment contest_assignment(const Contest *contest, int match, int game);
