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
    int bell;
    int count;
    Message *letters;
};

Mailbox *mailbox_new(Error *error) {
    int bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (bell < 0) {
        error_system(error, "cannot make a mailbox: %s", strerror(errno));
        return NULL;
    }
    Mailbox *mailbox = mem_new(1, sizeof *mailbox);
    pthread_mutex_init(&mailbox->lock, NULL);
    pthread_cond_init(&mailbox->emptied, NULL);
    mailbox->bell = bell;
    return mailbox;
}

void mailbox_free(Mailbox *mailbox) {
    if (!mailbox)
        return;
    close(mailbox->bell);
    pthread_cond_destroy(&mailbox->emptied);
    pthread_mutex_destroy(&mailbox->lock);
    free(mailbox->letters);
    free(mailbox);
}

void mailbox_post(Mailbox *mailbox, Message letter) {
    pthread_mutex_lock(&mailbox->lock);
    while (mailbox->count == MAILBOX_CAPACITY)
        pthread_cond_wait(&mailbox->emptied, &mailbox->lock);
    bool was_empty = mailbox->count == 0;
    mailbox->letters = mem_append(mailbox->letters, mailbox->count, sizeof letter);
    mailbox->letters[mailbox->count++] = letter;
    pthread_mutex_unlock(&mailbox->lock);
    if (was_empty)
        eventfd_write(mailbox->bell, 1);
}

int mailbox_descriptor(const Mailbox *mailbox) {
    return mailbox->bell;
}

void mailbox_deliver(Mailbox *mailbox) {
    eventfd_t rings;
    eventfd_read(mailbox->bell, &rings);
    pthread_mutex_lock(&mailbox->lock);
    Message *letters = mailbox->letters;
    int count = mailbox->count;
    mailbox->letters = NULL;
    mailbox->count = 0;
    pthread_cond_broadcast(&mailbox->emptied);
    pthread_mutex_unlock(&mailbox->lock);
    for (int i = 0; i < count; i++)
        letters[i].deliver(letters[i].recipient, letters[i].content);
    free(letters);
}
