#include "web/http/request.h"

#include <event2/keyvalq_struct.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "report/values.h"
#include "words/words.h"

static const struct {
    const char *name, *value;
} common_headers[] = {
    {"Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; "
                                "img-src 'self' data:; connect-src 'self'; manifest-src 'self'; "
                                "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cache-Control", "no-store"},
};

static void forget_client(void *context) {
    HttpRequest *request = context;
    request->connection = NULL;
    request->http = NULL;
}

/* libevent leaves the body of some methods unread, and would take it for the next request. */
static bool may_have_unread_body(const HttpRequest *request) {
    return !(evhttp_request_get_command(request->http) & (EVHTTP_REQ_GET | EVHTTP_REQ_POST)) &&
           (http_request_header(request, "Content-Length") ||
            http_request_header(request, "Transfer-Encoding"));
}

HttpRequest *http_request_new(HttpConnection *connection, struct evhttp_request *http) {
    HttpRequest *request = mem_new(1, sizeof *request);
    *request = (HttpRequest){.connection = connection, .http = http};
    http_connection_await_answer(connection, (CloseHandler){forget_client, request});
    for (int i = 0; i < COUNT_OF(common_headers); i++)
        http_request_set_header(request, common_headers[i].name, common_headers[i].value);
    if (may_have_unread_body(request))
        http_request_set_header(request, "Connection", "close");
    return request;
}

void http_request_free(HttpRequest *request) {
    membership_free(request->identity.membership);
    free(request->subject);
    free(request);
}

const char *http_request_header(const HttpRequest *request, const char *name) {
    return evhttp_find_header(evhttp_request_get_input_headers(request->http), name);
}

const char *http_request_token(const HttpRequest *request) {
    static const char scheme[] = "Bearer ";
    const char *header = http_request_header(request, "Authorization");
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return NULL;
    header += strlen(scheme);
    return header + strspn(header, " ");
}

bool http_request_is_head(const HttpRequest *request) {
    return evhttp_request_get_command(request->http) == EVHTTP_REQ_HEAD;
}

char *http_request_parameter(const HttpRequest *request, const char *name) {
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request->http));
    struct evkeyvalq parameters;
    if (!query || evhttp_parse_query_str(query, &parameters) != 0)
        return NULL;
    char *value = mem_text(evhttp_find_header(&parameters, name));
    evhttp_clear_headers(&parameters);
    return value;
}

json_t *http_request_read_object(HttpRequest *request) {
    struct evbuffer *body = evhttp_request_get_input_buffer(request->http);
    size_t length = evbuffer_get_length(body);
    json_error_t error;
    json_t *value = json_loadb(length ? (const char *)evbuffer_pullup(body, -1) : "", length,
                               JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    evbuffer_drain(body, length);
    if (json_is_object(value))
        return value;
    if (value)
        http_request_refuse(request, ERROR_INPUT, "body-not-an-object");
    else
        http_request_refuse(request, ERROR_INPUT, "body-not-json", ARG_TEXT("why", error.text));
    json_decref(value);
    return NULL;
}

void http_request_set_header(HttpRequest *request, const char *name, const char *value) {
    if (!request->http)
        return;
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request->http);
    evhttp_remove_header(headers, name);
    evhttp_add_header(headers, name, value);
}

/* Those that libevent has no words for. */
static const char *reason_for(int status) {
    return status == ERROR_ILLEGAL    ? "Unprocessable Content"
           : status == ERROR_TOO_MANY ? "Too Many Requests"
                                      : NULL;
}

/* Frees the body. */
static void finish(HttpRequest *request, int status, const char *type, struct evbuffer *body) {
    if (request->http) {
        http_request_set_header(request, "Content-Type", type);
        if (status == ERROR_NO_TOKEN)
            http_request_set_header(request, "WWW-Authenticate", "Bearer");
        if (status == ERROR_TOO_MANY)
            http_request_set_header(request, "Retry-After", "1");
        http_connection_answered(request->connection);
        evhttp_send_reply(request->http, status, reason_for(status),
                          http_request_is_head(request) ? NULL : body);
    }
    evbuffer_free(body);
    http_request_free(request);
}

void http_request_send_constant(HttpRequest *request, int status, const char *type,
                                const char *text, size_t length) {
    struct evbuffer *body = evbuffer_new();
    if (length)
        evbuffer_add_reference(body, text, length, NULL, NULL);
    finish(request, status, type, body);
}

void http_request_send(HttpRequest *request, int status, const char *type, Payload *payload) {
    struct evbuffer *body = evbuffer_new();
    payload_add_to(payload, body);
    finish(request, status, type, body);
}

void http_request_send_json(HttpRequest *request, int status, json_t *value) {
    Buffer text = {0};
    value_write_line(value, &text);
    Payload *payload = payload_of(&text);
    http_request_send(request, status, TYPE_JSON, payload);
    payload_release(payload);
}

void http_request_fail(HttpRequest *request, const Error *error) {
    http_request_send_json(request, (int)error->kind, words_error_value(error));
}

void http_request_refuse_code(HttpRequest *request, ErrorKind kind, const char *code,
                              const Argument *arguments) {
    Error error;
    error_pack(&error, kind, code, arguments);
    http_request_fail(request, &error);
}

void http_request_fail_reading(HttpRequest *request, const Error *error) {
    if (error->kind != ERROR_SYSTEM) {
        http_request_fail(request, error);
        return;
    }
    log_error(error);
    http_request_refuse(request, ERROR_SYSTEM, "database-unreadable-now");
}
