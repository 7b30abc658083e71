/* Each player's line gives his total, which is a check on how the file is read. */
#pragma once

#include "arbiter/notation/trf/sheet.h"

/* Where the totals do not add up, it gives the sheet a common system of points under which they do,
 * unless the file states its own. It sets the remark if there is something to tell. `rounds` is how
 * many have been paired. */
void trf_totals_check(TrfSheet *sheet, int rounds, Sentence *remark);
