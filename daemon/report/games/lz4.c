#include "report/games/lz4.h"

#include <lz4frame.h>
#include <stdbool.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"

enum { MOST_AT_ONCE = 1 << 16 };

typedef struct {
    FILE *out;
    LZ4F_cctx *context;
    bool has_failed;
    size_t capacity;
    char packed[];
} Frame;

/* `length` is what liblz4 answered. */
static void pass_on(Frame *frame, size_t length) {
    frame->has_failed |=
        LZ4F_isError(length) || fwrite(frame->packed, 1, length, frame->out) != length;
}

static ssize_t write_frame(void *cookie, const char *bytes, size_t length) {
    Frame *frame = cookie;
    for (size_t done = 0; done < length && !frame->has_failed; done += MOST_AT_ONCE) {
        size_t part = length - done < MOST_AT_ONCE ? length - done : MOST_AT_ONCE;
        pass_on(frame, LZ4F_compressUpdate(frame->context, frame->packed, frame->capacity,
                                           bytes + done, part, NULL));
    }
    return frame->has_failed ? 0 : (ssize_t)length;
}

static int close_frame(void *cookie) {
    Frame *frame = cookie;
    pass_on(frame, LZ4F_compressEnd(frame->context, frame->packed, frame->capacity, NULL));
    bool has_failed = frame->has_failed;
    LZ4F_freeCompressionContext(frame->context);
    free(frame);
    return has_failed ? EOF : 0;
}

FILE *lz4_open(FILE *out) {
    size_t capacity = LZ4F_compressBound(MOST_AT_ONCE, NULL);
    Frame *frame = mem_new(1, sizeof *frame + capacity);
    frame->out = out;
    frame->capacity = capacity;
    FILE *stream = fopencookie(frame, "w",
                               (cookie_io_functions_t){.write = write_frame, .close = close_frame});
    if (!stream || LZ4F_isError(LZ4F_createCompressionContext(&frame->context, LZ4F_VERSION)))
        abort(); /* they fail only for lack of memory */
    pass_on(frame, LZ4F_compressBegin(frame->context, frame->packed, capacity, NULL));
    return stream;
}
