/* One request and its answer. Each is answered exactly once, which frees it; if the client has gone
 * meanwhile, the answer goes nowhere. */
#pragma once

#include <jansson.h>

#include "auth/access.h"
#include "base/payload.h"
#include "web/http/listener.h"

#define TYPE_JSON "application/json"
#define TYPE_HTML "text/html; charset=utf-8"

typedef struct {
    HttpConnection *connection; /* these two are null once the client has gone */
    struct evhttp_request *http;
    Identity identity;
    char *subject; /* what stood for the * in the route's path, decoded */
} HttpRequest;

HttpRequest *http_request_new(HttpConnection *connection, struct evhttp_request *http);

/* These read the request, and are only for while its client is there. */
const char *http_request_header(const HttpRequest *request, const char *name);
bool http_request_is_head(const HttpRequest *request);
/* That of its Authorization header, or null. */
const char *http_request_token(const HttpRequest *request);
/* A parameter of the query, to free(); or null. */
char *http_request_parameter(const HttpRequest *request, const char *name);
/* The body, a JSON object. If it is not one, this answers and returns null. */
json_t *http_request_read_object(HttpRequest *request);

/* In place of any earlier one of that name. */
void http_request_set_header(HttpRequest *request, const char *name, const char *value);
/* `text` must last as long as the program. */
void http_request_send_constant(HttpRequest *request, int status, const char *type,
                                const char *text, size_t length);
void http_request_send(HttpRequest *request, int status, const char *type, Payload *payload);
/* Takes the value over. */
void http_request_send_json(HttpRequest *request, int status, json_t *value);
/* The status of a refusal is its ErrorKind. */
#define http_request_refuse(request, kind, ...) \
    http_request_refuse_code(request, kind, CODE_AND_ARGUMENTS(__VA_ARGS__))
void http_request_refuse_code(HttpRequest *request, ErrorKind kind, const char *code,
                              const Argument *arguments);
void http_request_fail(HttpRequest *request, const Error *error);
/* For anyone's eyes: the machine's own troubles name its files, so those go to the log instead. */
void http_request_fail_reading(HttpRequest *request, const Error *error);
/* Ends it unanswered: its `connection` and `http` are now the caller's to look after. */
void http_request_free(HttpRequest *request);
