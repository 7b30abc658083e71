#include "web/api/dispatch.h"

#include <stdlib.h>
#include <string.h>

#include "base/now.h"
#include "base/text.h"
#include "web/api/lookup.h"
#include "web/api/routes.h"

typedef struct {
    const char *start;
    size_t length;
} Span;

/* The path is still encoded, so a slash within a name does not end it. */
static bool fits(const char *pattern, const char *path, Span *subject) {
    *subject = (Span){0};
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

/* A page's files cost no more than a refusal would, and are asked for without a token. */
static bool is_within_rate(Rates *rates, const HttpRequest *request, const char *path) {
    if (strncmp(path, "/api/", strlen("/api/")) != 0 &&
        strncmp(path, "/site/", strlen("/site/")) != 0)
        return true;
    if (request->identity.role == ROLE_NOBODY)
        return rate_allows_address(rates, http_connection_group(request->connection),
                                   now_monotonic());
    return rate_allows_token(rates, rate_group_of(http_request_token(request)), now_monotonic());
}

static bool check_role(const Route *route, Role role, Error *error) {
    if (route->role == ROLE_NOBODY || role == route->role)
        return true;
    if (role == ROLE_NOBODY)
        return error_set(error, ERROR_NO_TOKEN, "needs-valid-link");
    if (route->role == ROLE_SIGN_UP)
        return error_set(error, ERROR_FORBIDDEN, "for-sign-up-only");
    if (route->role == ROLE_AUTHOR)
        return error_set(error, ERROR_FORBIDDEN, "for-authors-only");
    return error_set(error, ERROR_FORBIDDEN,
                     route->role == ROLE_PLAYER ? "for-players-only" : "for-organiser-only");
}

/* One path may have a row for each role. */
static const Route *row_for(const Route *first, Role role) {
    for (const Route *route = first; first->role != ROLE_NOBODY && route->path; route++)
        if (route->role == role && route->method == first->method &&
            strcmp(route->path, first->path) == 0)
            return route;
    return first;
}

static void follow(RouteContext *context, const Route *route, HttpRequest *request) {
    route = row_for(route, request->identity.role);
    Error error;
    if (!check_role(route, request->identity.role, &error))
        http_request_fail(request, &error);
    else if (evbuffer_get_length(evhttp_request_get_input_buffer(request->http)) > route->max_body)
        http_request_refuse(request, ERROR_TOO_LARGE,
                            route->role == ROLE_AUTHOR ? "upload-needs-parts" : "body-too-large",
                            ARG_NUMBER("limit", route->max_body));
    else
        route->answer(context, request);
}

static void refuse_route(HttpRequest *request, const char *path) {
    Buffer allowed = {0};
    for (const Route *route = routes; route->path; route++)
        if (fits(route->path, path, &(Span){0}) &&
            !strstr(buffer_text(&allowed), route->method == EVHTTP_REQ_GET ? "GET" : "POST"))
            buffer_format(&allowed, "%s%s", allowed.length ? ", " : "",
                          route->method == EVHTTP_REQ_GET ? "GET, HEAD" : "POST");
    if (allowed.length) {
        http_request_set_header(request, "Allow", allowed.data);
        http_request_refuse(request, ERROR_WRONG_METHOD, "wrong-method",
                            ARG_TEXT("methods", allowed.data));
    } else {
        http_request_refuse(request, ERROR_NOT_FOUND, "no-such-route");
    }
    buffer_free(&allowed);
}

static void find_route(RouteContext *context, HttpRequest *request, const char *path) {
    enum evhttp_cmd_type method =
        http_request_is_head(request) ? EVHTTP_REQ_GET : evhttp_request_get_command(request->http);
    const Route *route = routes;
    Span subject = {0};
    while (route->path && !(route->method == method && fits(route->path, path, &subject)))
        route++;
    if (!route->path)
        refuse_route(request, path);
    else if (subject.start && !(request->subject = decode(subject)))
        http_request_refuse(request, ERROR_INPUT, "path-not-text");
    else if (route->role != ROLE_NOBODY)
        lookup_start(context, route, request, follow);
    else
        follow(context, route, request);
}

void dispatch(RouteContext *context, HttpRequest *request) {
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request->http));
    request->identity = access_identify(context->commands->access, context->commands->event_set,
                                        http_request_token(request));
    if (request->identity.role != ROLE_NOBODY)
        http_connection_trust(request->connection);
    if (!path)
        http_request_refuse(request, ERROR_INPUT, "request-without-path");
    else if (is_within_rate(&context->rates, request, path))
        find_route(context, request, path);
    else
        http_request_refuse(request, ERROR_TOO_MANY, "too-many-requests");
}
