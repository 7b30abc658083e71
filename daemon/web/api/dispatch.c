#include "web/api/dispatch.h"

#include <stdlib.h>
#include <string.h>

#include "base/now.h"
#include "base/text.h"

typedef struct {
    const char *start;
    size_t length;
} Span;

/* The path is still encoded, so a slash within a name does not end it. */
static bool fits(const char *pattern, const char *path, Span *subject) {
    size_t before = strcspn(pattern, "*");
    if (!pattern[before])
        return strcmp(pattern, path) == 0;
    if (strncmp(pattern, path, before) != 0)
        return false;
    const char *name = path + before, *after = pattern + before + 1;
    *subject = (Span){name, *after == '*' ? strlen(name) : strcspn(name, "/")};
    return subject->length && (*after == '*' || strcmp(after, name + subject->length) == 0);
}

/* Null unless it is text. */
static char *decode(Span span) {
    Buffer encoded = {0};
    buffer_add_bytes(&encoded, span.start, span.length);
    size_t length = 0;
    char *bytes = evhttp_uridecode(buffer_text(&encoded), false, &length);
    char *text = bytes && strlen(bytes) == length ? text_compose(bytes) : NULL;
    free(bytes);
    buffer_free(&encoded);
    return text;
}

static const char *token_of(const HttpRequest *exchange) {
    static const char scheme[] = "Bearer ";
    const char *header = http_request_header(exchange, "Authorization");
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return NULL;
    header += strlen(scheme);
    return header + strspn(header, " ");
}

/* A page's files cost no more than a refusal would, and are asked for without a token. */
static bool is_within_rate(Rates *rates, const HttpRequest *exchange, const char *path) {
    if (strncmp(path, "/api/", strlen("/api/")) != 0)
        return true;
    if (exchange->identity.role == ROLE_NOBODY)
        return rate_allows_address(rates, http_connection_group(exchange->client), now_monotonic());
    return rate_allows_token(rates, rate_group_of(token_of(exchange)), now_monotonic());
}

static void follow(RouteContext *routing, const Route *route, HttpRequest *exchange, Span subject) {
    Role role = exchange->identity.role;
    size_t size = evbuffer_get_length(evhttp_request_get_input_buffer(exchange->request));
    if (route->role != ROLE_NOBODY && role == ROLE_NOBODY)
        http_request_refuse(exchange, STATUS_NO_TOKEN,
                            "this needs a valid link; ask the organiser for a new one");
    else if (route->role != ROLE_NOBODY && role != route->role)
        http_request_refuse(exchange, STATUS_FORBIDDEN, "this is for %s only",
                            route->role == ROLE_PLAYER ? "players" : "the organiser");
    else if (size > route->max_body)
        http_request_refuse(exchange, STATUS_TOO_LARGE, "the body may have at most %zu bytes",
                            route->max_body);
    else if (subject.start && !(exchange->subject = decode(subject)))
        http_request_refuse(exchange, STATUS_MALFORMED, "the path is not UTF-8 text");
    else
        route->answer(routing, exchange);
}

static void refuse_route(HttpRequest *exchange, const char *path) {
    Buffer allowed = {0};
    for (const Route *route = routes; route->path; route++)
        if (fits(route->path, path, &(Span){0}))
            buffer_format(&allowed, "%s%s", allowed.length ? ", " : "",
                          route->method == EVHTTP_REQ_GET ? "GET, HEAD" : "POST");
    if (allowed.length) {
        http_request_set_header(exchange, "Allow", allowed.data);
        http_request_refuse(exchange, STATUS_WRONG_METHOD, "this route takes %s", allowed.data);
    } else {
        http_request_refuse(exchange, STATUS_NOT_FOUND, "there is no such route");
    }
    buffer_free(&allowed);
}

static void find_route(RouteContext *routing, HttpRequest *exchange, const char *path) {
    enum evhttp_cmd_type method = http_request_is_head(exchange)
                                      ? EVHTTP_REQ_GET
                                      : evhttp_request_get_command(exchange->request);
    for (const Route *route = routes; route->path; route++) {
        Span subject = {0};
        if (route->method == method && fits(route->path, path, &subject)) {
            follow(routing, route, exchange, subject);
            return;
        }
    }
    refuse_route(exchange, path);
}

void dispatch(RouteContext *routing, Rates *rates, HttpRequest *exchange) {
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(exchange->request));
    exchange->identity = access_identify(routing->commands->access, routing->commands->event_set,
                                         token_of(exchange));
    if (exchange->identity.role != ROLE_NOBODY)
        http_connection_trust(exchange->client);
    if (!path)
        http_request_refuse(exchange, STATUS_MALFORMED, "the request has no path");
    else if (is_within_rate(rates, exchange, path))
        find_route(routing, exchange, path);
    else
        http_request_refuse(exchange, STATUS_TOO_MANY, "too many requests; wait a moment");
}
