#include "web/api/routes.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "web/api/live_json.h"
#include "web/api/me.h"
#include "web/pages.h"

static void get_spectator_page(RouteContext *routing, HttpRequest *exchange) {
    (void)routing;
    pages_send(exchange, web_page_files, "index.html");
}

static void get_player_page(RouteContext *routing, HttpRequest *exchange) {
    (void)routing;
    pages_send(exchange, web_page_files, "play.html");
}

static void get_organiser_page(RouteContext *routing, HttpRequest *exchange) {
    (void)routing;
    pages_send(exchange, web_page_files, "organise.html");
}

static void get_page_file(RouteContext *routing, HttpRequest *exchange) {
    (void)routing;
    pages_send(exchange, web_page_files, exchange->subject);
}

static void get_report_file(RouteContext *routing, HttpRequest *exchange) {
    (void)routing;
    pages_send(exchange, web_report_files, exchange->subject);
}

static void get_words(RouteContext *routing, HttpRequest *exchange) {
    (void)routing;
    pages_send_words(exchange);
}

static void get_tournaments(RouteContext *routing, HttpRequest *exchange) {
    document_cache_send(routing->cache, exchange, (Document){.kind = DOCUMENT_LIST});
}

static void get_report(RouteContext *routing, HttpRequest *exchange) {
    document_cache_send(routing->cache, exchange,
                        (Document){.kind = DOCUMENT_REPORT, .tournament = exchange->subject});
}

static void get_report_page(RouteContext *routing, HttpRequest *exchange) {
    document_cache_send(routing->cache, exchange,
                        (Document){.kind = DOCUMENT_REPORT_PAGE, .tournament = exchange->subject});
}

/* 0 unless the text is a number from 1 to `most`. */
static int64_t counted_in(const char *text, int64_t most) {
    int64_t number = text[strspn(text, "0123456789")] ? 0 : strtoll(text, NULL, 10);
    return number <= most ? number : 0;
}

static int counted_parameter(const HttpRequest *exchange, const char *name, int fallback) {
    char *text = http_request_parameter(exchange, name);
    int number = text ? (int)counted_in(text, INT32_MAX) : fallback;
    free(text);
    return number;
}

static void get_match(RouteContext *routing, HttpRequest *exchange) {
    Document document = {.kind = DOCUMENT_MATCH,
                         .tournament = exchange->subject,
                         .match = counted_parameter(exchange, "match", 0),
                         .first_game = counted_parameter(exchange, "from", 1)};
    if (document.match && document.first_game)
        document_cache_send(routing->cache, exchange, document);
    else
        http_request_refuse(exchange, STATUS_MALFORMED,
                            "ask for ?match=N or ?match=N&from=GAME, with numbers from 1");
}

static json_t *find_live_game(const EventSet *event_set, int64_t id) {
    for (int i = 0; i < event_set_count(event_set); i++) {
        const Runner *runner = event_set_runner(event_set, i);
        for (int table = 0; table < runner_table_count(runner); table++) {
            const LiveGame *live = runner_game_at(runner, table);
            if (live && live->record.id == id)
                return live_value(runner, live, NO_ENTRY);
        }
    }
    return NULL;
}

static void get_game(RouteContext *routing, HttpRequest *exchange) {
    int64_t id = counted_in(exchange->subject, INT64_MAX);
    json_t *live = id ? find_live_game(routing->commands->event_set, id) : NULL;
    if (live)
        http_request_send_json(exchange, STATUS_OK, live);
    else if (id)
        document_cache_send(routing->cache, exchange,
                            (Document){.kind = DOCUMENT_GAME, .game_id = id});
    else
        http_request_refuse(exchange, STATUS_NOT_FOUND, "a game's id is a number from 1");
    json_decref(live);
}

static void get_events(RouteContext *routing, HttpRequest *exchange) {
    char *given = http_request_parameter(exchange, "tournament");
    char *name = given ? text_compose(given) : NULL;
    if (given && !name)
        http_request_refuse(exchange, STATUS_MALFORMED, "the tournament's name is not UTF-8");
    else
        event_streams_admit(routing->streams, exchange, name);
    free(name);
    free(given);
}

static void get_me(RouteContext *routing, HttpRequest *exchange) {
    (void)routing;
    me_show(exchange);
}

static void post_me(RouteContext *routing, HttpRequest *exchange) {
    (void)routing;
    me_act(exchange);
}

static void on_command_done(void *exchange, int status, const json_t *body) {
    http_request_send_json(exchange, status, body);
}

static void post_command(RouteContext *routing, HttpRequest *exchange) {
    json_t *request = http_request_read_object(exchange);
    if (request)
        command_run(routing->commands, request, FROM_HTTP, on_command_done, exchange);
    json_decref(request);
}

const Route routes[] = {
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/", 0, get_spectator_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/play", 0, get_player_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/organise", 0, get_organiser_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/page/**", 0, get_page_file},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/report/**", 0, get_report_file},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/words", 0, get_words},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/tournaments", 0, get_tournaments},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/tournaments/*", 0, get_report},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/tournaments/*/games", 0, get_match},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/tournaments/*/report.html", 0, get_report_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/games/*", 0, get_game},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/events", 0, get_events},
    {EVHTTP_REQ_GET, ROLE_PLAYER, "/api/me", 0, get_me},
    {EVHTTP_REQ_POST, ROLE_PLAYER, "/api/me", (size_t)4 * KIB, post_me},
    {EVHTTP_REQ_POST, ROLE_ORGANISER, "/api/commands", (size_t)4 * MIB, post_command},
    {0},
};
