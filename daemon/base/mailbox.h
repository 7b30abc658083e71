/* The only way from one thread to another: a bounded queue of messages, delivered in order on the
 * thread that owns the mailbox. Whatever a message points to goes with it. */
#pragma once

#include "arbiter/support/error.h"

typedef struct {
    void (*deliver)(void *recipient, void *content);
    void *recipient, *content;
} Message;

/* Senders keep far fewer messages than this in flight, so in practice none ever waits. */
enum { MAILBOX_CAPACITY = 1 << 16 };

typedef struct Mailbox Mailbox;

Mailbox *mailbox_new(Error *error);
void mailbox_free(Mailbox *mailbox);

/* From any thread. Waits while the mailbox is full. */
void mailbox_post(Mailbox *mailbox, Message message);
/* Readable when messages may be waiting. */
int mailbox_descriptor(const Mailbox *mailbox);
/* Delivers the messages that are waiting now. */
void mailbox_deliver(Mailbox *mailbox);
