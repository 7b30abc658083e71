/* A `create` request as the Draft that a tournament file would have given. */
#pragma once

#include "command/call.h"
#include "config/draft.h"

/* Fills a zeroed Draft, whose folder is the database's. Unless that is done, the call has the
 * error. */
ErrorKind proposal_draft(Call *call, Draft *draft);
