#include "base/mailbox.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "arbiter/support/memory.h"

struct Mailbox {
    pthread_mutex_t lock;
    pthread_cond_t emptied;
    int wake_up;
    int count;
    Message *messages;
};

Mailbox *mailbox_new(Error *error) {
    int wake_up = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (wake_up < 0) {
        error_set(error, ERROR_SYSTEM, "cannot-make-mailbox", ARG_TEXT("why", strerror(errno)));
        return NULL;
    }
    Mailbox *mailbox = mem_new(1, sizeof *mailbox);
    pthread_mutex_init(&mailbox->lock, NULL);
    pthread_cond_init(&mailbox->emptied, NULL);
    mailbox->wake_up = wake_up;
    return mailbox;
}

void mailbox_free(Mailbox *mailbox) {
    if (!mailbox)
        return;
    close(mailbox->wake_up);
    pthread_cond_destroy(&mailbox->emptied);
    pthread_mutex_destroy(&mailbox->lock);
    free(mailbox->messages);
    free(mailbox);
}

void mailbox_post(Mailbox *mailbox, Message message) {
    pthread_mutex_lock(&mailbox->lock);
    while (mailbox->count == MAILBOX_CAPACITY)
        pthread_cond_wait(&mailbox->emptied, &mailbox->lock);
    bool was_empty = mailbox->count == 0;
    mailbox->messages = mem_append(mailbox->messages, mailbox->count, sizeof message);
    mailbox->messages[mailbox->count++] = message;
    pthread_mutex_unlock(&mailbox->lock);
    if (was_empty)
        eventfd_write(mailbox->wake_up, 1);
}

int mailbox_descriptor(const Mailbox *mailbox) {
    return mailbox->wake_up;
}

void mailbox_deliver(Mailbox *mailbox) {
    eventfd_t wake_ups;
    eventfd_read(mailbox->wake_up, &wake_ups);
    pthread_mutex_lock(&mailbox->lock);
    Message *messages = mailbox->messages;
    int count = mailbox->count;
    mailbox->messages = NULL;
    mailbox->count = 0;
    pthread_cond_broadcast(&mailbox->emptied);
    pthread_mutex_unlock(&mailbox->lock);
    for (int i = 0; i < count; i++)
        messages[i].deliver(messages[i].recipient, messages[i].content);
    free(messages);
}
