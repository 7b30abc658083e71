/* Finding the ties among matches that were played elsewhere, between players who all have clubs. */
#pragma once

#include "arbiter/tournament/tournament.h"

/* Puts the matches in the order of their ties and boards, and sets `boards`. A team that was given
 * points for a round without a match has a bye. It returns 0; or else changes nothing, and returns
 * the first round that is not made of ties of one size, in which the teams open by turns. */
int teams_arrange(Tournament *tournament);
