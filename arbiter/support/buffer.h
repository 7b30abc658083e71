/* Text that grows as it is written. A zeroed Buffer is empty; its owner calls buffer_free(). */
#pragma once

#include <stddef.h>

typedef struct {
    char *data; /* NUL-terminated, or null while nothing was added */
    size_t length, capacity;
} Buffer;

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char c);
/* As "%lld", several times faster: every move and every stored action has numbers in it. */
void buffer_add_number(Buffer *buffer, long long number);
void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Never null. */
const char *buffer_text(const Buffer *buffer);
/* Hands the text over, to free(), and leaves the buffer empty. */
char *buffer_take(Buffer *buffer);
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);
