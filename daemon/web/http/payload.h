/* Bytes that many connections send without a copy each. It is freed with its last holder. */
#pragma once

#include <event2/buffer.h>

#include "arbiter/support/buffer.h"

typedef struct Payload Payload;

/* Takes the text over, and leaves the buffer empty. */
Payload *payload_of(Buffer *text);
/* `out` holds it until it is sent. */
void payload_add_to(Payload *payload, struct evbuffer *out);
/* Null is allowed. */
void payload_release(Payload *payload);
