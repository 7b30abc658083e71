/* Text that grows as it is written. A zeroed Buffer is empty; its owner calls buffer_free(). */
#pragma once

#include <stddef.h>
#include <string.h>

typedef struct {
    char *data; /* NUL-terminated, or null while nothing was added */
    size_t length, capacity;
} Buffer;

/* Makes room for more than `size` bytes in all. */
void buffer_reserve(Buffer *buffer, size_t size);

/* Lengthens the text and returns where the new bytes go. It and the three after it are inline,
 * because a game is written a few bytes at a time. */
static inline char *buffer_extend(Buffer *buffer, size_t length) {
    if (!buffer->data || buffer->length + length >= buffer->capacity)
        buffer_reserve(buffer, buffer->length + length);
    char *place = buffer->data + buffer->length;
    buffer->length += length;
    place[length] = '\0';
    return place;
}

static inline void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length) {
    memcpy(buffer_extend(buffer, length), bytes, length);
}

static inline void buffer_add(Buffer *buffer, const char *text) {
    buffer_add_bytes(buffer, text, strlen(text));
}

static inline void buffer_add_char(Buffer *buffer, char c) {
    *buffer_extend(buffer, 1) = c;
}

/* As "%lld", several times faster: every move and every stored action has numbers in it. */
void buffer_add_number(Buffer *buffer, long long number);
void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Never null. */
const char *buffer_text(const Buffer *buffer);
/* Hands the text over, to free(), and leaves the buffer empty. */
char *buffer_take(Buffer *buffer);
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);
