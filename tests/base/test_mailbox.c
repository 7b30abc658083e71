/* Messages between threads: all arrive, in order, and a full mailbox holds its senders back. */
#include <poll.h>
#include <stdatomic.h>

#include "base/mailbox.h"
#include "base/thread.h"
#include "unit.h"

enum { SENDERS = 3, MESSAGES = MAILBOX_CAPACITY + 100 };

typedef struct {
    Mailbox *mailbox;
    pthread_t thread;
    atomic_int sent;
    int received;
    char contents[MESSAGES];
} Sender;

static void receive(void *recipient, void *content) {
    Sender *sender = recipient;
    assert_ptr_equal(content, &sender->contents[sender->received++]);
}

static void *send_all(void *context) {
    Sender *sender = context;
    for (int i = 0; i < MESSAGES; i++, sender->sent++)
        mailbox_post(sender->mailbox, (Message){receive, sender, &sender->contents[i]});
    return NULL;
}

static void start(Sender *sender, Mailbox *mailbox) {
    Error error;
    sender->mailbox = mailbox;
    assert_true(thread_start(&sender->thread, "sender", send_all, sender, &error));
}

static bool rings_within(const Mailbox *mailbox, int millis) {
    return poll(&(struct pollfd){mailbox_descriptor(mailbox), POLLIN, 0}, 1, millis) == 1;
}

static void receive_all(Sender *sender) {
    while (sender->received < MESSAGES) {
        assert_true(rings_within(sender->mailbox, 120000));
        mailbox_deliver(sender->mailbox);
    }
    pthread_join(sender->thread, NULL);
}

static void each_senders_messages_come_in_order(void **state) {
    (void)state;
    static Sender senders[SENDERS];
    Mailbox *mailbox = mailbox_new(&(Error){0});
    assert_false(rings_within(mailbox, 0));
    for (int i = 0; i < SENDERS; i++)
        start(&senders[i], mailbox);
    for (int i = 0; i < SENDERS; i++)
        receive_all(&senders[i]);
    mailbox_free(mailbox);
}

static void a_full_mailbox_makes_the_sender_wait(void **state) {
    (void)state;
    static Sender sender;
    Mailbox *mailbox = mailbox_new(&(Error){0});
    start(&sender, mailbox);
    while (sender.sent < MAILBOX_CAPACITY)
        poll(NULL, 0, 1);
    poll(NULL, 0, 50);
    assert_int_equal(sender.sent, MAILBOX_CAPACITY);
    receive_all(&sender);
    mailbox_free(mailbox);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_senders_messages_come_in_order),
        cmocka_unit_test(a_full_mailbox_makes_the_sender_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
