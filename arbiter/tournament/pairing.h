/* What a format supplies to the table in format.c. Each is defined in a file of its own. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/tournament.h"

typedef struct {
    /* As format_pair(); called only while some match is still to be paired. */
    bool (*pair)(Tournament *tournament, Error *error);
    bool (*all_paired)(const Tournament *tournament);
} Pairing;

extern const Pairing single_match_pairing;
