/* Tells a service manager, such as systemd, how the daemon is doing: one datagram for each notice,
 * to the socket that NOTIFY_SOCKET names. Without that variable nothing is sent. */
#pragma once

#include <sys/socket.h>
#include <sys/un.h>

typedef struct {
    struct sockaddr_un address;
    socklen_t length; /* 0 if nobody listens */
} ServiceManager;

/* Takes the variable out of the environment, so that no engine inherits it. Call it before any
 * thread is started. */
ServiceManager systemd_find_manager(void);

void systemd_notify_ready(const ServiceManager *manager);
void systemd_notify_reloading(const ServiceManager *manager);
void systemd_notify_stopping(const ServiceManager *manager);
