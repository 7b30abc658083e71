/* `entries_from`: reading the best of another tournament out of the database. */
#pragma once

#include "play/contest.h"

/* If the contest awaits qualifiers, replaces it with one whose file is read again with them. */
bool qualify_contest(Contest **contest, const char *const *overrides, Store *store, Error *error);
