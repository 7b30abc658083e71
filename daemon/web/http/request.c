#include "web/http/request.h"

#include <event2/keyvalq_struct.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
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
    HttpRequest *exchange = context;
    exchange->client = NULL;
    exchange->request = NULL;
}

/* libevent leaves the body of some methods unread, and would take it for the next request. */
static bool may_have_unread_body(const HttpRequest *exchange) {
    return !(evhttp_request_get_command(exchange->request) & (EVHTTP_REQ_GET | EVHTTP_REQ_POST)) &&
           (http_request_header(exchange, "Content-Length") ||
            http_request_header(exchange, "Transfer-Encoding"));
}

HttpRequest *http_request_new(HttpConnection *client, struct evhttp_request *request) {
    HttpRequest *exchange = mem_new(1, sizeof *exchange);
    *exchange = (HttpRequest){.client = client, .request = request};
    http_connection_await_answer(client, (Farewell){forget_client, exchange});
    for (int i = 0; i < COUNT_OF(common_headers); i++)
        http_request_set_header(exchange, common_headers[i].name, common_headers[i].value);
    if (may_have_unread_body(exchange))
        http_request_set_header(exchange, "Connection", "close");
    return exchange;
}

void http_request_free(HttpRequest *exchange) {
    free(exchange->subject);
    free(exchange);
}

const char *http_request_header(const HttpRequest *exchange, const char *name) {
    return evhttp_find_header(evhttp_request_get_input_headers(exchange->request), name);
}

bool http_request_is_head(const HttpRequest *exchange) {
    return evhttp_request_get_command(exchange->request) == EVHTTP_REQ_HEAD;
}

char *http_request_parameter(const HttpRequest *exchange, const char *name) {
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(exchange->request));
    struct evkeyvalq parameters;
    if (!query || evhttp_parse_query_str(query, &parameters) != 0)
        return NULL;
    char *value = mem_text(evhttp_find_header(&parameters, name));
    evhttp_clear_headers(&parameters);
    return value;
}

json_t *http_request_read_object(HttpRequest *exchange) {
    struct evbuffer *body = evhttp_request_get_input_buffer(exchange->request);
    size_t length = evbuffer_get_length(body);
    json_error_t error;
    json_t *value = json_loadb(length ? (const char *)evbuffer_pullup(body, -1) : "", length,
                               JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    evbuffer_drain(body, length);
    if (json_is_object(value))
        return value;
    http_request_refuse(exchange, STATUS_MALFORMED, "the body must be a JSON object%s%s",
                        value ? "" : ": ", value ? "" : error.text);
    json_decref(value);
    return NULL;
}

void http_request_set_header(HttpRequest *exchange, const char *name, const char *value) {
    if (!exchange->request)
        return;
    struct evkeyvalq *headers = evhttp_request_get_output_headers(exchange->request);
    evhttp_remove_header(headers, name);
    evhttp_add_header(headers, name, value);
}

/* Those that libevent has no words for. */
static const char *reason_for(int status) {
    return status == STATUS_ILLEGAL    ? "Unprocessable Content"
           : status == STATUS_TOO_MANY ? "Too Many Requests"
                                       : NULL;
}

/* Frees the body. */
static void finish(HttpRequest *exchange, int status, const char *type, struct evbuffer *body) {
    if (exchange->request) {
        http_request_set_header(exchange, "Content-Type", type);
        if (status == STATUS_NO_TOKEN)
            http_request_set_header(exchange, "WWW-Authenticate", "Bearer");
        if (status == STATUS_TOO_MANY)
            http_request_set_header(exchange, "Retry-After", "1");
        http_connection_answered(exchange->client);
        evhttp_send_reply(exchange->request, status, reason_for(status),
                          http_request_is_head(exchange) ? NULL : body);
    }
    evbuffer_free(body);
    http_request_free(exchange);
}

void http_request_send_constant(HttpRequest *exchange, int status, const char *type,
                                const char *text, size_t length) {
    struct evbuffer *body = evbuffer_new();
    if (length)
        evbuffer_add_reference(body, text, length, NULL, NULL);
    finish(exchange, status, type, body);
}

void http_request_send(HttpRequest *exchange, int status, const char *type, Payload *payload) {
    struct evbuffer *body = evbuffer_new();
    payload_add_to(payload, body);
    finish(exchange, status, type, body);
}

void http_request_send_json(HttpRequest *exchange, int status, const json_t *value) {
    Buffer text = {0};
    value_write_line(json_incref((json_t *)value), &text);
    Payload *payload = payload_of(&text);
    http_request_send(exchange, status, TYPE_JSON, payload);
    payload_release(payload);
}

void http_request_refuse(HttpRequest *exchange, int status, const char *format, ...) {
    ShortText why;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why.text, sizeof why.text, format, arguments);
    va_end(arguments);
    json_t *body = json_pack("{so}", "error", value_text(why.text));
    http_request_send_json(exchange, status, body);
    json_decref(body);
}
