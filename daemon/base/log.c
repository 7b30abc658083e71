#include "base/log.h"
#include "base/now.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "words/words.h"

static const char erase_line[] = "\r\033[K";
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char status[1024];

/* The lock must be held. */
static void write_above_status(const char *start, const char *lines) {
    char *text = mem_format("%s%s%s", start, lines, status);
    terminal_log(text);
    free(text);
}

void log_line(const char *format, ...) {
    char *message;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&message, format, arguments);
    va_end(arguments);
    if (length < 0)
        return;
    Buffer lines = {0};
    text_add_lines(&lines, "", message, (size_t)length);
    pthread_mutex_lock(&lock);
    write_above_status(status[0] ? erase_line : "", buffer_text(&lines));
    pthread_mutex_unlock(&lock);
    buffer_free(&lines);
    free(message);
}

void log_sentence(const Sentence *sentence) {
    Buffer text = {0};
    words_add(&text, words_terminal_language(), sentence);
    log_line("%s", buffer_text(&text));
    buffer_free(&text);
}

void log_code(const char *code, const Argument *arguments) {
    Sentence sentence;
    sentence_pack(&sentence, code, arguments);
    log_sentence(&sentence);
}

int log_error(const Error *error) {
    log_sentence(&error->sentence);
    return error_exit_status(error);
}

void log_set_status(const char *line) {
    pthread_mutex_lock(&lock);
    if (strcmp(status, line) != 0) {
        snprintf(status, sizeof status, "%s", line);
        write_above_status(erase_line, "");
    }
    pthread_mutex_unlock(&lock);
}

void log_sentences(const Sentences *sentences) {
    for (int i = 0; i < sentences->count; i++)
        log_sentence(&sentences->items[i]);
}

static void put_off(LogProgress *progress) {
    enum { STATUS_MICROS = 500 * 1000, LINE_MICROS = 10 * 1000 * 1000 };
    progress->due_at = now_monotonic() + (isatty(STDERR_FILENO) ? STATUS_MICROS : LINE_MICROS);
}

bool log_progress_is_due(LogProgress *progress) {
    if (!progress->due_at)
        put_off(progress);
    return now_monotonic() >= progress->due_at;
}

void log_progress_code(LogProgress *progress, const char *code, const Argument *arguments) {
    Buffer text = {0};
    words_add_code(&text, words_terminal_language(), code, arguments);
    if (isatty(STDERR_FILENO))
        log_set_status(buffer_text(&text));
    else
        log_line("%s", buffer_text(&text));
    buffer_free(&text);
    put_off(progress);
}
