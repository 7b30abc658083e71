/* The rows below a roster's header that are nobody. */
#pragma once

#include "config/roster/layout.h"

/* It has only its running number, or is a rule such as ---|---. */
bool roster_row_is_empty(const Layout *layout, const SheetRow *row);
/* "a total" or "a repeated header"; null for a person. */
const char *roster_filler_kind(const Layout *layout, const SheetRow *row);
