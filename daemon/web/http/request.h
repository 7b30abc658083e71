/* One request and its answer. Each is answered exactly once, which frees it; if the client has gone
 * meanwhile, the answer goes nowhere. */
#pragma once

#include <jansson.h>

#include "auth/access.h"
#include "web/http/listener.h"
#include "web/http/payload.h"

enum {
    STATUS_OK = 200,
    STATUS_NOT_MODIFIED = 304,
    STATUS_MALFORMED = 400,
    STATUS_NO_TOKEN = 401,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_WRONG_METHOD = 405,
    STATUS_STALE = 409,
    STATUS_TOO_LARGE = 413,
    STATUS_ILLEGAL = 422,
    STATUS_TOO_MANY = 429,
    STATUS_FAILED = 500,
};

#define TYPE_JSON "application/json"
#define TYPE_HTML "text/html; charset=utf-8"

typedef struct {
    HttpConnection *client; /* these two are null once the client has gone */
    struct evhttp_request *request;
    Identity identity;
    char *subject; /* what stood for the * in the route's path, decoded */
} HttpRequest;

HttpRequest *http_request_new(HttpConnection *client, struct evhttp_request *request);

/* These read the request, and are for the route's handler before it returns. */
const char *http_request_header(const HttpRequest *exchange, const char *name);
bool http_request_is_head(const HttpRequest *exchange);
/* A parameter of the query, to free(); or null. */
char *http_request_parameter(const HttpRequest *exchange, const char *name);
/* The body, a JSON object. If it is not one, this answers and returns null. */
json_t *http_request_read_object(HttpRequest *exchange);

/* In place of any earlier one of that name. */
void http_request_set_header(HttpRequest *exchange, const char *name, const char *value);
/* `text` must last as long as the program. */
void http_request_send_constant(HttpRequest *exchange, int status, const char *type,
                                const char *text, size_t length);
void http_request_send(HttpRequest *exchange, int status, const char *type, Payload *payload);
void http_request_send_json(HttpRequest *exchange, int status, const json_t *value);
void http_request_refuse(HttpRequest *exchange, int status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Ends it unanswered: the client and the request are now the caller's to look after. */
void http_request_free(HttpRequest *exchange);
