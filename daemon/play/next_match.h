/* Chooses a ladder's next match, and adds it to the event once it is durable. If its estimates are
 * old, a worker renews the exact list first. No edit may be made meanwhile. */
#pragma once

#include "play/requests.h"

/* The callback never comes before this has returned. Only for an event that is due. */
void next_match_start(Event *event, Requests *requests, Callback callback);
