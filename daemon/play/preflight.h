/* Getting a contest's engines ready before its first game: each is found, confined and started
 * once. It takes seconds, and blocks. */
#pragma once

#include "engine/examine.h"
#include "play/event.h"

typedef struct {
    Error failure; /* of kind ERROR_NONE if all went well */
    Examination examination;
} PreflightResult;

/* Logs each engine that cannot start. That is a failure, unless `broken = exclude` lets the others
 * go on; the contestants of the broken ones are then left without an engine. */
bool preflight_engines(Event *event, const char *database, Error *error);
/* Examines each engine fully, and fills in one finding for each entry. A broken engine is only a
 * finding, and no failure. */
bool preflight_findings(Event *event, const char *database, PreflightResult *findings,
                        Error *error);
