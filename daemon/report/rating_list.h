/* The rating list in each format. */
#pragma once

#include "register/ratings.h"
#include "report/printout.h"

/* For people, with each name linked to its player. */
Printout rating_list_printout(const RatingList *list, const char *language);
bool rating_list_write(const RatingList *list, ReportFormat format, const char *language, FILE *out,
                       Error *error);
/* The JSON, in which each player also has his rating on each of his days. */
void rating_list_write_history(const RatingList *list, FILE *out);
