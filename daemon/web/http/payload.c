#include "web/http/payload.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

struct Payload {
    Buffer text;
    int holders;
};

Payload *payload_of(Buffer *text) {
    Payload *payload = mem_copy(&(Payload){*text, 1}, sizeof *payload);
    *text = (Buffer){0};
    return payload;
}

static void on_sent(const void *bytes, size_t length, void *payload) {
    (void)bytes, (void)length;
    payload_release(payload);
}

void payload_add_to(Payload *payload, struct evbuffer *out) {
    const Buffer *text = &payload->text;
    if (text->length &&
        evbuffer_add_reference(out, text->data, text->length, on_sent, payload) == 0)
        payload->holders++;
}

void payload_release(Payload *payload) {
    if (!payload || --payload->holders)
        return;
    buffer_free(&payload->text);
    free(payload);
}
