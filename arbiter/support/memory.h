/* Allocation that never returns null. Out of memory the program aborts: whatever was announced is
 * durable, so that is a crash like any other, and safer than a thousand untested error paths. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Zeroed room for `count` items. */
void *mem_new(size_t count, size_t size);
void *mem_resize(void *items, size_t count, size_t size);

/* Makes room for item number `count` (from 0) in an array that only ever grows by this function,
 * one item at a time. The new item is zeroed. */
void *mem_append(void *items, int count, size_t size);

/* A copy to free(); null for null. */
char *mem_text(const char *text);
char *mem_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *mem_copy(const void *bytes, size_t size);
