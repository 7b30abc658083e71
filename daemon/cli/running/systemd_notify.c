#include "cli/running/systemd_notify.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/now.h"

static const struct timeval patience = {.tv_sec = 1};

static ServiceManager manager_at(const char *name) {
    ServiceManager manager = {.address.sun_family = AF_UNIX};
    size_t length = strlen(name);
    if ((name[0] != '/' && name[0] != '@') || length >= sizeof manager.address.sun_path) {
        log_say("notify-socket-ignored", ARG_TEXT("name", name));
        return manager;
    }
    memcpy(manager.address.sun_path, name, length + 1);
    if (name[0] == '@') /* it stands for the NUL of an abstract name */
        manager.address.sun_path[0] = '\0';
    manager.length = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length);
    return manager;
}

ServiceManager systemd_find_manager(void) {
    const char *name = getenv("NOTIFY_SOCKET");
    ServiceManager manager = name && name[0] ? manager_at(name) : (ServiceManager){0};
    unsetenv("NOTIFY_SOCKET");
    return manager;
}

static void tell(const ServiceManager *manager, const char *text) {
    if (!manager->length)
        return;
    int sender = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (sender < 0 || setsockopt(sender, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) < 0 ||
        sendto(sender, text, strlen(text), MSG_NOSIGNAL, (const struct sockaddr *)&manager->address,
               manager->length) < 0)
        log_say("cannot-notify-manager", ARG_TEXT("why", strerror(errno)));
    if (sender >= 0)
        close(sender);
}

void systemd_notify_ready(const ServiceManager *manager) {
    tell(manager, "READY=1");
}

/* By the time, systemd tells the reload that it asked for from an earlier one. */
void systemd_notify_reloading(const ServiceManager *manager) {

    char *text = mem_format("RELOADING=1\nMONOTONIC_USEC=%lld", (long long)now_monotonic());
    tell(manager, text);
    free(text);
}

void systemd_notify_stopping(const ServiceManager *manager) {
    tell(manager, "STOPPING=1");
}
