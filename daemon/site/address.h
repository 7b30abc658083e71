/* Where each page is, from the top of the site. An event and a player are known by their ids, which
 * outlast a new name and are never used twice. No address holds more of a user's text than small
 * ASCII letters and digits. */
#pragma once

#include "arbiter/game/rule.h"
#include "report/phrases.h"

#define ADDRESS_FRONT "index.html"
#define ADDRESS_EVENTS "events/index.html"
#define ADDRESS_SEASONS "seasons/index.html"
#define ADDRESS_RATINGS "ratings/index.html"
#define ADDRESS_PLAYERS "players/index.html"
#define ADDRESS_STYLE "assets/style.css"
#define ADDRESS_SCRIPT "assets/script.js"
#define ADDRESS_NAMES "assets/names.js"

/* All those that addresses lead into, ending with null. */
extern const char *const address_folders[];

Phrase address_of_event(TournamentId id);
/* 0 is for the events without a date. */
Phrase address_of_year(int year);
Phrase address_of_season(const char *name);
Phrase address_of_ratings(Rule rule);
Phrase address_of_player(int64_t id);
