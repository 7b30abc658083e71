/* The score and depth in an engine's MESSAGE. The protocol has no form for them, so these are the
 * forms that engines use:
 *
 *     Speed 127K | Depth 7-8 | Eval -M12 | Node 1016      Rapfi
 *     depth 7-8 ev -4 n 1016                              Rapfi, as `ucilike`
 *     (1) 35 (W 54.10, D 2.00, S 0.11) | V 900            Rapfi's tree search
 *     depth 1-45 ev 60.1 winrate 56.7, and ev W3          AlphaGomoku
 *     depth 5 score 261 nodes 5000                        the sparring engine
 */
#pragma once

#include "arbiter/game/evaluation.h"

/* `text` is what follows MESSAGE. The evaluation is not given unless it scores the best move. */
Evaluation search_report_read(const char *text);
