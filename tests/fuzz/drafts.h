/* What must hold of any tournament that was read, from a file or from --set. */
#pragma once

#include "config/draft.h"

void drafts_init(Draft *draft);
/* The error is text, and begins with the place of the mistake. */
void drafts_check_refusal(const Error *error);
/* The draft is refused properly, or its settings in force build the same tournament again. */
void drafts_check_build(const Draft *draft);
