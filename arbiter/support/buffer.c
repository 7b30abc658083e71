#include "arbiter/support/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"

void buffer_reserve(Buffer *buffer, size_t size) {
    buffer->capacity = size + size / 2 + 64;
    buffer->data = mem_resize(buffer->data, buffer->capacity, 1);
}

void buffer_add_number(Buffer *buffer, long long number) {
    unsigned long long rest = (unsigned long long)number;
    if (number < 0) {
        buffer_add_char(buffer, '-');
        rest = -rest;
    }
    size_t length = 1;
    for (unsigned long long limit = 10; rest >= limit; limit *= 10)
        length++;
    for (char *digits = buffer_extend(buffer, length); length; rest /= 10)
        digits[--length] = (char)('0' + rest % 10);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(buffer_extend(buffer, length), length + 1, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

char *buffer_take(Buffer *buffer) {
    char *text = buffer->data ? buffer->data : mem_text("");
    *buffer = (Buffer){0};
    return text;
}

void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    if (buffer->data)
        buffer->data[0] = '\0';
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
