#include "web/http/address.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"

enum { MAX_PORT = 65535, MAX_URL = 200 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} Endpoint;

static bool is_port(const char *text) {
    return *text && !text[strspn(text, "0123456789")] && strtol(text, NULL, 10) <= MAX_PORT;
}

static char *host_of(const char *wanted, int length) {
    if (length == 0)
        return mem_text("0.0.0.0");
    if (length > 2 && wanted[0] == '[' && wanted[length - 1] == ']')
        return mem_format("%.*s", length - 2, wanted + 1);
    return mem_format("%.*s", length, wanted);
}

static bool resolve(const char *wanted, struct addrinfo **found, Error *error) {
    const char *colon = strrchr(wanted, ':');
    if (!colon || !is_port(colon + 1) || (wanted[0] != '[' && strchr(wanted, ':') != colon))
        return error_set(error, ERROR_INPUT, "bad-listen", ARG_TEXT("listen", wanted));
    char *host = host_of(wanted, (int)(colon - wanted));
    struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    int code = getaddrinfo(host, colon + 1, &hints, found);
    free(host);
    return code == 0 || error_set(error, ERROR_INPUT, "listen-host-unknown",
                                  ARG_TEXT("listen", wanted), ARG_TEXT("why", gai_strerror(code)));
}

static int listen_at(const struct addrinfo *place) {
    int listener = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0)
        return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (place->ai_family == AF_INET6)
        setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (bind(listener, place->ai_addr, place->ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0)
        return listener;
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

/* A port that is taken ends the search, lest two daemons share one name. */
static int listen_at_first(const struct addrinfo *places, const char *wanted, Error *error) {
    int listener = listen_at(places);
    while (listener < 0 && errno != EADDRINUSE && (places = places->ai_next))
        listener = listen_at(places);
    if (listener < 0)
        error_set(error, ERROR_SYSTEM, "cannot-listen", ARG_TEXT("listen", wanted),
                  ARG_TEXT("why", strerror(errno)));
    return listener;
}

static bool is_wildcard(const Endpoint *endpoint) {
    return endpoint->any.sa_family == AF_INET ? endpoint->v4.sin_addr.s_addr == INADDR_ANY
                                              : IN6_IS_ADDR_UNSPECIFIED(&endpoint->v6.sin6_addr);
}

static bool is_loopback(const Endpoint *endpoint) {
    return endpoint->any.sa_family == AF_INET
               ? ntohl(endpoint->v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET
               : IN6_IS_ADDR_LOOPBACK(&endpoint->v6.sin6_addr);
}

static bool is_virtual(const char *interface) {
    static const char *const prefixes[] = {"docker", "br-", "veth", "virbr",  "vbox", "vmnet",
                                           "lxc",    "lxd", "cni",  "podman", NULL};
    return texts_prefix_length(prefixes, interface) > 0;
}

/* How likely a phone in the same room is to reach it; 0 for not at all. */
static int reachability(const struct ifaddrs *interface, sa_family_t listening) {
    const Endpoint *endpoint = (const Endpoint *)interface->ifa_addr;
    unsigned flags = interface->ifa_flags;
    if (!endpoint || !(flags & IFF_RUNNING) || (flags & IFF_LOOPBACK))
        return 0;
    bool is_v4 = endpoint->any.sa_family == AF_INET;
    if (!is_v4 &&
        (endpoint->any.sa_family != listening || IN6_IS_ADDR_LINKLOCAL(&endpoint->v6.sin6_addr)))
        return 0;
    bool is_real = !(flags & IFF_POINTOPOINT) && !is_virtual(interface->ifa_name);
    return 1 + 4 * is_real + 2 * is_v4 + (interface->ifa_name[0] == 'w');
}

static Endpoint own_endpoint(sa_family_t listening) {
    Endpoint best = {.v4 = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}}};
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0)
        return best;
    int highest = 0;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        int rank = reachability(each, listening);
        if (rank <= highest)
            continue;
        highest = rank;
        memcpy(&best, each->ifa_addr,
               each->ifa_addr->sa_family == AF_INET ? sizeof best.v4 : sizeof best.v6);
    }
    freeifaddrs(interfaces);
    return best;
}

static char *endpoint_text(const char *scheme, const Endpoint *endpoint, int port) {
    char host[NI_MAXHOST] = "";
    getnameinfo(&endpoint->any, sizeof *endpoint, host, sizeof host, NULL, 0, NI_NUMERICHOST);
    return mem_format(endpoint->any.sa_family == AF_INET ? "%s%s:%d" : "%s[%s]:%d", scheme, host,
                      port);
}

static Sentence *warning_for(const Endpoint *bound, int port) {
    Sentence *warning = mem_new(1, sizeof *warning);
    char *everywhere = mem_format("0.0.0.0:%d", port);
    if (is_wildcard(bound))
        sentence_set(warning, "no-network");
    else
        sentence_set(warning, "listens-on-loopback", ARG_TEXT("listen", everywhere));
    free(everywhere);
    return warning;
}

static char *without_final_slashes(const char *url) {
    int length = (int)strlen(url);
    while (url[length - 1] == '/')
        length--;
    return mem_format("%.*s", length, url);
}

static Address describe(int listener, const char *public_url) {
    Endpoint bound = {.v6 = {0}};
    getsockname(listener, &bound.any, &(socklen_t){sizeof bound});
    int port = ntohs(bound.any.sa_family == AF_INET ? bound.v4.sin_port : bound.v6.sin6_port);
    if (public_url)
        return (Address){endpoint_text("", &bound, port), without_final_slashes(public_url), NULL};
    Endpoint reached = is_wildcard(&bound) ? own_endpoint(bound.any.sa_family) : bound;
    return (Address){endpoint_text("", &bound, port), endpoint_text("http://", &reached, port),
                     is_loopback(&reached) ? warning_for(&bound, port) : NULL};
}

static bool is_base_url(const char *url) {
    const char *rest = strncmp(url, "https://", 8) == 0  ? url + 8
                       : strncmp(url, "http://", 7) == 0 ? url + 7
                                                         : "";
    for (const char *at = rest; *at; at++)
        if (*at <= ' ' || *at > '~' || strchr("#?\"<>\\", *at))
            return false;
    return *rest && *rest != '/' && strlen(url) <= MAX_URL;
}

int address_listen(const char *wanted, const char *public_url, Address *address, Error *error) {
    if (public_url && !is_base_url(public_url)) {
        error_set(error, ERROR_INPUT, "bad-public-url", ARG_TEXT("url", public_url),
                  ARG_NUMBER("limit", MAX_URL));
        return -1;
    }
    struct addrinfo *places = NULL;
    if (!resolve(wanted, &places, error) || !places)
        return -1;
    int listener = listen_at_first(places, wanted, error);
    freeaddrinfo(places);
    if (listener >= 0)
        *address = describe(listener, public_url);
    return listener;
}

void address_free(Address *address) {
    free(address->bound);
    free(address->base_url);
    free(address->warning);
}
