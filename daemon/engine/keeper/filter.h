/* The system calls that a sandbox refuses. */
#pragma once

#include <stdbool.h>

/* For this process and all that it starts, for good. Sets errno if it fails. */
bool filter_install(void);
