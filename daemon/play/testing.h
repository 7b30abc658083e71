/* A contest that compares two players in one match of fixed length, or in a test: it keeps their
 * pairs, and closes the match when the test decides. Other contests pass through untouched. */
#pragma once

#include "play/event.h"

bool testing_applies(const Tournament *facts);

/* For a durable game that has just been added to its match's score. True if the test is decided,
 * by this game or before; the match is then closed, and its score leaves out the surplus games. */
bool testing_count_game(Event *event, const GameRecord *record);

/* On resuming, before the matches are taken up: a verdict holds only under the rules it was reached
 * by, which are `stored`. */
void testing_reconsider(Event *event, const SprtRules *stored);
/* And after: goes through the stored games, which may hold a verdict that was never written. */
bool testing_take_up(Event *event, Store *store, Error *error);

/* If the test is decided, stores the closed match and voids its surplus games, inside the caller's
 * transaction. No game may be on its way to the store. */
bool testing_store_verdict(const Event *event, Store *store, Error *error);
