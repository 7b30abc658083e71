#include "engine/keeper/packet.h"

#include <string.h>
#include <sys/socket.h>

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
