#include "base/terminal.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/thread.h"
#include "words/words.h"

/* Bytes that may wait: for a person to read, and for a program. */
enum { MOST_FOR_A_PERSON = MIB, MOST_FOR_A_PROGRAM = 64 * MIB, FAR_BEHIND = MIB };

typedef struct OutputStream OutputStream;

/* A text, or the gap where some were dropped. */
typedef struct QueuedText {
    OutputStream *stream;
    char *text;
    int64_t dropped_lines;
    TAILQ_ENTRY(QueuedText) link;
} QueuedText;

typedef struct {
    bool is_running, is_closing;
    pthread_t thread;
    pthread_cond_t changed;
    TAILQ_HEAD(, QueuedText) items;
} Queue;

struct OutputStream {
    Queue *queue; /* null while it is written at once */
    size_t limit;
    atomic_size_t waiting;
    QueuedText *gap;    /* the one that ends what waits of this stream, or null */
    atomic_int failure; /* the errno of a write that failed */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static OutputStream output, errors;
static Queue queues[] = {{.changed = PTHREAD_COND_INITIALIZER},
                         {.changed = PTHREAD_COND_INITIALIZER}};

static void write_now(OutputStream *stream, const char *text) {
    FILE *file = stream == &output ? stdout : stderr;
    if (fputs(text, file) < 0 || fflush(file) != 0)
        stream->failure = errno;
}

static void write_item(const QueuedText *item) {
    if (item->text) {
        write_now(item->stream, item->text);
        item->stream->waiting -= strlen(item->text);
        return;
    }
    Buffer note = {0};
    buffer_add(&note, isatty(STDERR_FILENO) ? "\r\033[K" : "");
    words_say(&note, words_terminal_language(),
              item->stream == &output ? "output-dropped" : "log-dropped",
              ARG_NUMBER("count", item->dropped_lines));
    buffer_add_char(&note, '\n');
    write_now(&errors, note.data);
    buffer_free(&note);
}

/* Null once the queue is closing and empty. From then on its streams are written at once. */
static QueuedText *take_item(Queue *queue) {
    pthread_mutex_lock(&lock);
    while (TAILQ_EMPTY(&queue->items) && !queue->is_closing)
        pthread_cond_wait(&queue->changed, &lock);
    QueuedText *item = TAILQ_FIRST(&queue->items);
    if (item) {
        TAILQ_REMOVE(&queue->items, item, link);
        if (item->stream->gap == item)
            item->stream->gap = NULL;
    } else {
        output.queue = output.queue == queue ? NULL : output.queue;
        errors.queue = errors.queue == queue ? NULL : errors.queue;
    }
    pthread_mutex_unlock(&lock);
    return item;
}

static void *write_queue(void *queue) {
    for (QueuedText *item; (item = take_item(queue));) {
        write_item(item);
        free(item->text);
        free(item);
    }
    return NULL;
}

static QueuedText *append(OutputStream *stream, const char *text) {
    QueuedText *item = mem_copy(&(QueuedText){stream, .text = mem_text(text)}, sizeof *item);
    TAILQ_INSERT_TAIL(&stream->queue->items, item, link);
    pthread_cond_signal(&stream->queue->changed);
    return item;
}

static int count_lines(const char *text) {
    int lines = 0;
    for (; (text = strchr(text, '\n')); text++)
        lines++;
    return lines;
}

/* Once a gap has begun, it lasts until half the queue is free, so that there are few of them. */
static void enqueue(OutputStream *stream, const char *text) {
    if (stream->waiting < (stream->gap ? stream->limit / 2 : stream->limit)) {
        stream->gap = NULL;
        stream->waiting += strlen(text);
        append(stream, text);
    } else if (count_lines(text)) {
        if (!stream->gap)
            stream->gap = append(stream, NULL);
        stream->gap->dropped_lines += count_lines(text);
    }
}

static void put(OutputStream *stream, const char *text) {
    pthread_mutex_lock(&lock);
    bool is_queued = stream->queue != NULL;
    if (is_queued)
        enqueue(stream, text);
    pthread_mutex_unlock(&lock);
    if (!is_queued)
        write_now(stream, text);
}

void terminal_print(const char *text) {
    put(&output, text);
}

void terminal_log(const char *text) {
    put(&errors, text);
}

static bool use_queue(OutputStream *stream, Queue *queue, size_t limit, Error *error) {
    if (!queue->is_running) {
        TAILQ_INIT(&queue->items);
        queue->is_closing = false;
        queue->is_running = thread_start(&queue->thread, "terminal", write_queue, queue, error);
    }
    pthread_mutex_lock(&lock);
    stream->queue = queue->is_running ? queue : NULL;
    stream->limit = limit;
    pthread_mutex_unlock(&lock);
    return queue->is_running;
}

/* Two streams that lead to one place share a queue, which keeps them in order. Otherwise neither
 * holds up the other. */
bool terminal_start(Error *error) {
    struct stat out = {0}, err = {0};
    fstat(STDOUT_FILENO, &out);
    fstat(STDERR_FILENO, &err);
    bool are_one = out.st_dev == err.st_dev && out.st_ino == err.st_ino;
    size_t limit = isatty(STDOUT_FILENO) ? MOST_FOR_A_PERSON : MOST_FOR_A_PROGRAM;
    return (S_ISREG(err.st_mode) || use_queue(&errors, &queues[0], MOST_FOR_A_PERSON, error)) &&
           (S_ISREG(out.st_mode) || use_queue(&output, &queues[are_one ? 0 : 1], limit, error));
}

void terminal_stop(void) {
    for (Queue *queue = queues; queue < queues + COUNT_OF(queues); queue++) {
        if (!queue->is_running)
            continue;
        pthread_mutex_lock(&lock);
        queue->is_closing = true;
        pthread_cond_signal(&queue->changed);
        pthread_mutex_unlock(&lock);
        pthread_join(queue->thread, NULL);
        queue->is_running = false;
    }
}

bool terminal_check(Error *error) {
    return !output.failure || error_set(error, ERROR_SYSTEM, "cannot-write-output",
                                        ARG_TEXT("why", strerror(output.failure)));
}

bool terminal_is_behind(void) {
    return output.waiting > FAR_BEHIND && output.limit == MOST_FOR_A_PROGRAM;
}
