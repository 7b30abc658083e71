/* One request and its answer. Each is answered exactly once, which frees it; if the client has gone
 * meanwhile, the answer goes nowhere. */
#pragma once

#include <jansson.h>

#include "command/access.h"
#include "web/door.h"
#include "web/payload.h"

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
    Client *client; /* these two are null once the client has gone */
    struct evhttp_request *request;
    Bearer bearer;
    char *subject; /* what stood for the * in the route's path, decoded */
} Exchange;

Exchange *exchange_new(Client *client, struct evhttp_request *request);

/* These read the request, and are for the route's handler before it returns. */
const char *exchange_header(const Exchange *exchange, const char *name);
bool exchange_is_head(const Exchange *exchange);
/* A parameter of the query, to free(); or null. */
char *exchange_parameter(const Exchange *exchange, const char *name);
/* The body, a JSON object. If it is not one, this answers and returns null. */
json_t *exchange_read_object(Exchange *exchange);

/* In place of any earlier one of that name. */
void exchange_set_header(Exchange *exchange, const char *name, const char *value);
/* `text` must last as long as the program. */
void exchange_send_constant(Exchange *exchange, int status, const char *type, const char *text,
                            size_t length);
void exchange_send(Exchange *exchange, int status, const char *type, Payload *payload);
void exchange_send_json(Exchange *exchange, int status, const json_t *value);
void exchange_refuse(Exchange *exchange, int status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Ends it unanswered: the client and the request are now the caller's to look after. */
void exchange_free(Exchange *exchange);
