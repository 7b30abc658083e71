/* The columns of a TRF player line for his sex, federation, id and date of birth. */
#pragma once

#include "arbiter/support/buffer.h"
#include "arbiter/tournament/details.h"

/* Whether a column would give the value back as it is. */
bool trf_detail_fits(DetailKind kind, const char *value);
/* "m", "w" or a space. */
char trf_sex_letter(char *const details[DETAIL_KINDS]);
/* All that stands between the rating and the points. What does not fit is left blank. */
void trf_write_player_details(char *const details[DETAIL_KINDS], Buffer *out);
/* `rating` is where that field of the line starts. The texts are the caller's to free. */
void trf_read_player_details(const char *line, const char *rating, char *details[DETAIL_KINDS]);
