#include "arbiter/support/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_abort(void *memory) {
    if (!memory)
        abort();
    return memory;
}

void *mem_new(size_t count, size_t size) {
    return or_abort(calloc(count ? count : 1, size));
}

void *mem_resize(void *items, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        abort();
    return or_abort(realloc(items, bytes ? bytes : 1));
}

void *mem_append(void *items, int count, size_t size) {
    /* The capacity is the next power of two, so it needs no field of its own. */
    if ((count & (count - 1)) == 0)
        items = mem_resize(items, count ? 2 * (size_t)count : 1, size);
    memset((char *)items + (size_t)count * size, 0, size);
    return items;
}

char *mem_text(const char *text) {
    return text ? or_abort(strdup(text)) : NULL;
}

char *mem_format(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return or_abort(length < 0 ? NULL : text);
}

void *mem_copy(const void *bytes, size_t size) {
    return memcpy(mem_new(1, size), bytes, size);
}
