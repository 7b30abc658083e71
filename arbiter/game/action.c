#include "arbiter/game/action.h"

#include <stddef.h>

const char *const action_names[] = {
    [ACTION_PLACE] = "place",
    [ACTION_CHOOSE] = "choose",
    [ACTION_PASS] = "pass",
    [ACTION_OFFER_DRAW] = "offer-draw",
    [ACTION_ACCEPT_DRAW] = "accept-draw",
    [ACTION_DECLINE_DRAW] = "decline-draw",
    [ACTION_RESIGN] = "resign",
    [ACTION_FORFEIT] = "forfeit",
    [ACTION_BOTH_FORFEIT] = "both-forfeit",
    [ACTION_NAME] = "name",
    [ACTION_PROPOSE] = "propose",
    [ACTION_KEEP] = "keep",
    [ACTION_ADD_TIME] = "add-time",
    [ACTION_ADJUDICATE] = "adjudicate",
    NULL,
};
