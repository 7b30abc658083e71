#include "engine/keeper/messages.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/cores.h"

/* The message is the terms, and then the texts, each with its NUL. */
enum { MAX_MESSAGE = 128 * 1024, CHANNELS = 3 };

static void add_text(Buffer *message, const char *text) {
    buffer_add(message, text ? text : "");
    buffer_add_bytes(message, "", 1);
}

static void add_texts(Buffer *message, char *const *texts) {
    for (; texts && *texts; texts++)
        add_text(message, *texts);
}

static void add_terms(Buffer *message, const Launch *launch, pid_t engine_id) {
    Placement placement = launch->placement;
    OrderTerms terms = {.engine_id = engine_id,
                        .word_count = texts_count(launch->words),
                        .variable_count = texts_count(launch->variables),
                        .memory_limit = launch->memory_limit,
                        .sandbox = launch->sandbox,
                        .is_pinned = placement.pinned_to != NULL,
                        .cores = placement.pinned_to ? *placement.pinned_to : cores_all()};
    terms.first_cores = placement.first_cores ? *placement.first_cores : terms.cores;
    buffer_add_bytes(message, (const char *)&terms, sizeof terms);
}

bool order_send(int socket, const Launch *launch, pid_t engine_id, Channels channels) {
    Buffer message = {0};
    add_terms(&message, launch, engine_id);
    add_text(&message, launch->directory);
    add_text(&message, launch->program);
    add_text(&message, launch->wine_folder);
    add_text(&message, launch->private_folder);
    add_texts(&message, launch->words);
    add_texts(&message, launch->variables);
    errno = E2BIG;
    bool sent = message.length <= MAX_MESSAGE &&
                packet_send(socket, message.data, message.length,
                            (int[]){channels.input, channels.output, channels.control}, CHANNELS);
    buffer_free(&message);
    return sent;
}

static char *next_text(char **texts) {
    char *text = *texts;
    *texts += strlen(text) + 1;
    return text;
}

static char **next_texts(char **texts, int count) {
    char **list = NULL;
    for (int i = 0; i < count; i++)
        texts_add(&list, mem_text(next_text(texts)));
    return list;
}

bool order_receive(int socket, Order *order, bool *has_ended) {
    static char message[MAX_MESSAGE];
    int ends[CHANNELS];
    ssize_t length = packet_receive(socket, message, sizeof message, ends, CHANNELS);
    bool is_order = length > (ssize_t)sizeof order->terms;
    *has_ended = length <= 0 || (is_order && ends[CHANNELS - 1] < 0);
    if (!is_order || *has_ended)
        return false;
    memcpy(&order->terms, message, sizeof order->terms);
    order->channels = (Channels){ends[0], ends[1], ends[2]};
    char *texts = message + sizeof order->terms;
    order->directory = next_text(&texts);
    order->program = next_text(&texts);
    order->wine_folder = next_text(&texts);
    order->private_folder = next_text(&texts);
    order->words = next_texts(&texts, order->terms.word_count);
    order->variables = next_texts(&texts, order->terms.variable_count);
    return true;
}

void order_free(Order *order) {
    texts_free(order->words);
    texts_free(order->variables);
}

typedef union {
    struct cmsghdr header;
    char room[CMSG_SPACE(PACKET_MAX_DESCRIPTORS * sizeof(int))];
} Attachment;

bool packet_send(int socket, const void *bytes, size_t length, const int *descriptors, int count) {
    size_t size = (size_t)count * sizeof *descriptors;
    Attachment attachment = {.room = {0}};
    attachment.header.cmsg_len = CMSG_LEN(size);
    attachment.header.cmsg_level = SOL_SOCKET;
    attachment.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&attachment.header), descriptors, size);
    struct msghdr message = {.msg_iov = &(struct iovec){(void *)bytes, length},
                             .msg_iovlen = 1,
                             .msg_control = &attachment,
                             .msg_controllen = CMSG_SPACE(size)};
    return sendmsg(socket, &message, MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
}

ssize_t packet_receive(int socket, void *bytes, size_t size, int *descriptors, int count) {
    Attachment attachment;
    struct msghdr message = {.msg_iov = &(struct iovec){bytes, size},
                             .msg_iovlen = 1,
                             .msg_control = &attachment,
                             .msg_controllen = CMSG_LEN((size_t)count * sizeof *descriptors)};
    for (int i = 0; i < count; i++)
        descriptors[i] = -1;
    ssize_t length = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
    if (length > 0 && CMSG_FIRSTHDR(&message))
        memcpy(descriptors, CMSG_DATA(&attachment.header),
               attachment.header.cmsg_len - CMSG_LEN(0));
    return length;
}
