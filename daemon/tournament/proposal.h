/* What `set` proposes: the stored settings with some keys changed, checked as a file's would be. It
 * may read the book, so it is made outside the edit's transaction. */
#pragma once

#include "tournament/edit/edit.h"

typedef struct {
    TournamentId id;
    const char *player; /* as his entry spells it; null for the tournament's own keys */
    Settings keys;      /* a null value stands for the default */
} SetRequest;

/* Fills a zeroed proposal, which is to be freed either way. */
bool proposal_of_set(Store *store, const SetRequest *request, Proposal *proposal, Error *error);
void proposal_free(Proposal *proposal);
