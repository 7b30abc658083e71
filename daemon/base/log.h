/* Messages for the person at the terminal, on standard error. Any thread may log. */
#pragma once

#include "arbiter/support/error.h"

/* One message, which may have several lines. Control characters in it are spelled out. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Logs the error and returns the exit status that goes with it. */
int log_error(const Error *error);
/* Keeps one line, such as a progress bar, below the messages on a terminal; "" takes it away. */
void log_set_status(const char *line);
