/* Messages for the person at the terminal, on standard error. Any thread may log, and while
 * games are played none waits for the reader (terminal.h). */
#pragma once

#include <stdint.h>

#include "arbiter/support/error.h"

/* One message, which may have several lines. Control characters in it are spelled out. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The same, in the terminal's language: for a sentence, and for a code and its arguments. */
void log_sentence(const Sentence *sentence);
void log_sentences(const Sentences *sentences);
#define log_say(...) log_code(CODE_AND_ARGUMENTS(__VA_ARGS__))
void log_code(const char *code, const Argument *arguments);
/* Logs the error and returns the exit status that goes with it. */
int log_error(const Error *error);
/* Keeps one line, such as a progress bar, below the messages on a terminal; "" takes it away. */
void log_set_status(const char *line);

/* How far long work has come. After its first half second a terminal shows that as the status, and
 * anything else gets a line every ten seconds. A zeroed one is at the start of the work, at whose
 * end log_set_status("") is due. */
typedef struct {
    int64_t due_at;
} LogProgress;

bool log_progress_is_due(LogProgress *progress);
#define log_progress(progress, ...) log_progress_code(progress, CODE_AND_ARGUMENTS(__VA_ARGS__))
void log_progress_code(LogProgress *progress, const char *code, const Argument *arguments);
