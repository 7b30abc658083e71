#include "base/payload.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/thread.h"

enum {
    MAX_IN_MEMORY = 4000000,
    MAX_MIB_IN_FILES = 4096,  /* of all payloads together */
    SEND_AT_ONCE = 256 << 10, /* so that a fast reader cannot keep a loop to itself */
};

struct Payload {
    Buffer text;
    int file; /* -1 while it is all in `text` */
    size_t size;
    int holders;
};

typedef struct {
    Payload *payload;
    Error failure;
} PayloadDraft;

static atomic_size_t bytes_in_files;

Payload *payload_of(Buffer *text) {
    Payload *payload = mem_copy(&(Payload){*text, -1, text->length, 1}, sizeof *payload);
    *text = (Buffer){0};
    return payload;
}

/* /tmp comes last, since it is often memory. */
static const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    if (folder && *folder)
        return folder;
    return access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
}

static bool fail_on_file(Error *error) {
    const char *why = strerror(errno);
    return error_set(error, ERROR_SYSTEM, "temporary-file-failed",
                     ARG_TEXT("folder", temporary_folder()), ARG_TEXT("why", why));
}

static bool open_file(Payload *payload, Error *error) {
    char *path = mem_format("%s/gomokud-XXXXXX", temporary_folder());
    payload->file = mkostemp(path, O_CLOEXEC);
    bool is_open = (payload->file >= 0 && unlink(path) == 0) || fail_on_file(error);
    free(path);
    return is_open;
}

static bool add_to_file(Payload *payload, const char *bytes, size_t length, Error *error) {
    payload->size += length;
    if ((atomic_fetch_add(&bytes_in_files, length) + length) >> 20 >= MAX_MIB_IN_FILES)
        return error_set(error, ERROR_TOO_MANY, "too-many-large-answers");
    for (ssize_t count; length; bytes += count, length -= (size_t)count)
        if ((count = write(payload->file, bytes, length)) < 0)
            return fail_on_file(error);
    return true;
}

static bool move_to_file(Payload *payload, Error *error) {
    payload->size = 0;
    bool is_moved = open_file(payload, error) &&
                    add_to_file(payload, payload->text.data, payload->text.length, error);
    buffer_free(&payload->text);
    return is_moved;
}

static bool add_bytes(Payload *payload, const char *bytes, size_t length, Error *error) {
    if (payload->file < 0 && payload->size + length <= MAX_IN_MEMORY) {
        buffer_add_bytes(&payload->text, bytes, length);
        payload->size += length;
        return true;
    }
    return (payload->file >= 0 || move_to_file(payload, error)) &&
           add_to_file(payload, bytes, length, error);
}

static ssize_t on_write(void *context, const char *bytes, size_t length) {
    PayloadDraft *draft = context;
    bool is_added =
        !draft->failure.kind && add_bytes(draft->payload, bytes, length, &draft->failure);
    return is_added ? (ssize_t)length : 0;
}

Payload *payload_write(PayloadWriter *write, void *content, Error *error) {
    PayloadDraft draft = {.payload = payload_of(&(Buffer){0})};
    FILE *out = fopencookie(&draft, "w", (cookie_io_functions_t){.write = on_write});
    if (!out)
        abort(); /* out of memory, as in mem_new() */
    bool is_written = write(content, out, error);
    fclose(out);
    if (is_written && !draft.failure.kind)
        return draft.payload;
    if (draft.failure.kind)
        *error = draft.failure;
    payload_release(draft.payload);
    return NULL;
}

static void *close_and_free(void *context) {
    Payload *payload = context;
    int file = payload->file;
    if (file >= 0)
        atomic_fetch_sub(&bytes_in_files, payload->size);
    buffer_free(&payload->text);
    free(payload);
    if (file >= 0)
        close(file);
    return NULL;
}

/* Closing a large file frees each of its pages, which takes too long for an event loop. */
void payload_release(Payload *payload) {
    if (!payload || --payload->holders)
        return;
    pthread_t closer;
    Error unused;
    if (payload->file >= 0 && thread_start(&closer, "closer", close_and_free, payload, &unused))
        pthread_detach(closer);
    else
        close_and_free(payload);
}

size_t payload_size(const Payload *payload) {
    return payload->size;
}

static void on_text_sent(const void *bytes, size_t length, void *payload) {
    (void)bytes, (void)length;
    payload_release(payload);
}

static void on_file_sent(const struct evbuffer_file_segment *segment, int flags, void *payload) {
    (void)segment, (void)flags;
    payload_release(payload);
}

static void add_file_to(Payload *payload, size_t length, struct evbuffer *out) {
    struct evbuffer_file_segment *segment = evbuffer_file_segment_new(
        payload->file, 0, (ev_off_t)length, EVBUF_FS_DISABLE_MMAP | EVBUF_FS_DISABLE_LOCKING);
    evbuffer_file_segment_add_cleanup_cb(segment, on_file_sent, payload);
    /* Without this flag libevent reads the whole file into memory. */
    evbuffer_set_flags(out, EVBUFFER_FLAG_DRAINS_TO_FD);
    for (size_t at = 0; at < length; at += SEND_AT_ONCE)
        evbuffer_add_file_segment(out, segment, (ev_off_t)at,
                                  length - at < SEND_AT_ONCE ? (ev_off_t)(length - at)
                                                             : SEND_AT_ONCE);
    evbuffer_file_segment_free(segment);
}

void payload_add_start_to(Payload *payload, size_t length, struct evbuffer *out) {
    if (!length)
        return;
    payload->holders++;
    if (payload->file >= 0)
        add_file_to(payload, length, out);
    else
        evbuffer_add_reference(out, payload->text.data, length, on_text_sent, payload);
}

void payload_add_to(Payload *payload, struct evbuffer *out) {
    payload_add_start_to(payload, payload->size, out);
}

FILE *payload_open(const Payload *payload, Error *error) {
    FILE *in = NULL;
    if (payload->file < 0)
        in = fmemopen((char *)buffer_text(&payload->text), payload->size, "r");
    else if (lseek(payload->file, 0, SEEK_SET) == 0)
        in = fdopen(fcntl(payload->file, F_DUPFD_CLOEXEC, 0), "r");
    if (!in)
        fail_on_file(error);
    return in;
}
