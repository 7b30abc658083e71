/* What --set says of the tournaments that an import makes. A zeroed one says nothing. */
#pragma once

#include "arbiter/support/date.h"
#include "config/settings.h"

typedef enum { PLAYERS_AS_FILED, PLAYERS_PEOPLE, PLAYERS_ENGINES } PlayersKind;

typedef struct {
    PlayersKind players;
    bool has_rule;
    Rule rule;
    int size;                 /* of the games that have no moves, or 0 */
    Date first_day, last_day; /* for events whose files give none */
    Settings settings;        /* all other keys, each in its one spelling */
} GivenSettings;

/* Takes one KEY=VALUE. */
bool given_read(GivenSettings *given, const char *word, Error *error);
/* Changes the rules that the settings name, such as `rank_by`. */
void given_apply(const GivenSettings *given, TournamentRules *rules);
