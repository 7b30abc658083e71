/* Finished bytes, which many connections can send without a copy each. A large payload is kept in
 * an unnamed temporary file, and not in memory. It is freed with its last holder, and is for one
 * thread at a time. */
#pragma once

#include <event2/buffer.h>
#include <stdio.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"

typedef struct Payload Payload;

/* Takes the text over, and leaves the buffer empty. */
Payload *payload_of(Buffer *text);
/* Whatever `write` puts into the stream. That need not report the stream's own failure, but should
 * stop at ferror(). It may wait for a disk, so it is not for an event loop. */
typedef bool PayloadWriter(void *content, FILE *out, Error *error);
Payload *payload_write(PayloadWriter *write, void *content, Error *error);
/* Null is allowed. */
void payload_release(Payload *payload);

size_t payload_size(const Payload *payload);
/* `out`, which must end at a socket, holds the payload until it is sent. */
void payload_add_to(Payload *payload, struct evbuffer *out);
/* The same for its first `length` bytes. */
void payload_add_start_to(Payload *payload, size_t length, struct evbuffer *out);
/* Reads it from its start. One stream at a time, to fclose() before the payload is released. */
FILE *payload_open(const Payload *payload, Error *error);
