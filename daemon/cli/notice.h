/* Tells a service manager, such as systemd, how the daemon is doing: one datagram for each notice,
 * to the socket that NOTIFY_SOCKET names. Without that variable nothing is sent. */
#pragma once

#include <sys/socket.h>
#include <sys/un.h>

typedef struct {
    struct sockaddr_un address;
    socklen_t length; /* 0 if nobody listens */
} Manager;

/* Takes the variable out of the environment, so that no engine inherits it. Call it before any
 * thread is started. */
Manager notice_find_manager(void);

void notice_ready(const Manager *manager);
void notice_reloading(const Manager *manager);
void notice_stopping(const Manager *manager);
