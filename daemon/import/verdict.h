/* Judges an arriving game again, and weighs its stones against its recorded result. */
#pragma once

#include "import/arrival.h"

typedef struct {
    Result result; /* the recorded one, or else the stones'; RESULT_OPEN if there is neither */
    Reason reason;
    Result shown; /* by the stones alone */
    Reason shown_reason;
    int ply;     /* of the move that decides, or is illegal */
    int dropped; /* moves that are not kept */
    bool is_contradicted;
    Game game; /* which always replays */
} Verdict;

void verdict_reach(const Arrival *arrival, Rule rule, Verdict *verdict);
