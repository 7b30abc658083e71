/* The parts of what `gomokud check --json` prints. Each is a new reference. */
#pragma once

#include <jansson.h>

#include "play/preflight.h"

/* Sets `settings` and `players`. */
void check_json_set_settings(json_t *document, const Config *config);
json_t *check_json_schedule(const Tournament *paired);
/* For one that was tried. */
json_t *check_json_engine(const Preflight *preflight, const PreflightResult *result);
