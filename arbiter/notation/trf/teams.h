/* TRF's lines for teams: 013, and the 310 of later editions. Each lists its players' numbers. */
#pragma once

#include "arbiter/support/buffer.h"
#include "arbiter/tournament/tournament.h"

typedef struct {
    int line;
    char *name;
    Numbers players; /* in their order */
} TrfTeam;

/* Into a zeroed team, if it is such a line. Its name or its players are missing if they cannot be
 * told. */
bool trf_team_read(const char *text, TrfTeam *team);
void trf_team_free(TrfTeam *team);
/* Those of a team event, with a note of its boards. `numbers` is by entry. */
void trf_teams_write(const Tournament *tournament, const int *numbers, Buffer *out);
