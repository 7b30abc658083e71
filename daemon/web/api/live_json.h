/* Games at their tables, as docs/http.md describes them. Each value is a new reference. */
#pragma once

#include <jansson.h>

#include "arbiter/support/buffer.h"
#include "play/runner.h"

/* With the `actions` that the entry may take now, unless that is NO_ENTRY. */
json_t *live_value(const Runner *runner, const LiveGame *live, int entry);
/* A stored game that has begun and has no result, with its clocks as they stand. From any thread.
 */
json_t *paused_value(const StoredTournament *tournament, const Numbers *boards,
                     const GameRecord *record);
/* As against those that only the arbiter or the organiser takes. */
bool is_players_action(ActionKind kind);

/* Live games as they stood when they were added. There may be thousands, so their JSON list is
 * written a few at a time, between turns of the loop. */
typedef struct LiveList LiveList;

LiveList *live_list_new(void);
void live_list_add(LiveList *list, Runner *runner);
/* Whether that was the last of it. */
bool live_list_write_some(LiveList *list, Buffer *out);
/* Null is allowed. */
void live_list_free(LiveList *list);
