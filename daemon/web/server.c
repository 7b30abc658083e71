#include "web/server.h"

#include <stdlib.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "web/api/dispatch.h"
#include "web/api/event_publisher.h"

struct Server {
    RouteContext routing;
    HttpListener *http_listener;
    EventPublisher *publisher;
    Rates rates;
    bool has_had_visitors;
};

static void outdate(Server *server, const Runner *runner) {
    document_cache_outdate(server->routing.cache, runner_event(runner)->config->name);
}

static void on_game_changed(void *context, Runner *runner, const LiveGame *game) {
    event_publisher_game_changed(((Server *)context)->publisher, runner, game);
}

static void on_game_gone(void *context, Runner *runner, const LiveGame *game) {
    outdate(context, runner);
    event_publisher_game_gone(((Server *)context)->publisher, runner, game);
}

static void on_game_finished(void *context, Runner *runner, const GameRecord *record) {
    outdate(context, runner);
    event_publisher_game_finished(((Server *)context)->publisher, runner, record);
}

static void on_tournament_changed(void *context, Runner *runner) {
    outdate(context, runner);
    event_publisher_tournament_changed(((Server *)context)->publisher, runner);
}

static void on_request(void *context, HttpConnection *client, struct evhttp_request *request) {
    Server *server = context;
    server->has_had_visitors = true;
    dispatch(&server->routing, &server->rates, http_request_new(client, request));
}

Server *server_open(CommandContext *commands, int listener, Error *error) {
    DocumentCache *cache = document_cache_open(commands->event_set, error);
    if (!cache) {
        close(listener);
        return NULL;
    }
    Server *server = mem_new(1, sizeof *server);
    server->routing =
        (RouteContext){commands, cache, .streams = event_streams_new(commands->event_set)};
    server->publisher = event_publisher_new(commands->event_set, server->routing.streams);
    server->http_listener = http_listener_new(commands->event_set, listener, on_request, server);
    event_set_listen(commands->event_set,
                     (RunnerListener){server, on_game_changed, on_game_gone, on_game_finished,
                                      on_tournament_changed});
    return server;
}

void server_start(Server *server) {
    http_listener_open(server->http_listener);
}

bool server_has_had_visitors(const Server *server) {
    return server->has_had_visitors;
}

static void finish_what_was_asked(const Server *server) {
    const EventSet *event_set = server->routing.commands->event_set;
    while (server->routing.commands->under_way || !event_set_has_closed(event_set))
        loop_step(threads_main_loop(event_set_threads(event_set)));
}

void server_close(Server *server) {
    if (!server)
        return;
    finish_what_was_asked(server);
    event_publisher_publish(server->publisher);
    http_listener_close(server->http_listener);
    http_listener_free(server->http_listener);
    finish_what_was_asked(server);
    document_cache_close(server->routing.cache);
    event_publisher_free(server->publisher);
    event_streams_free(server->routing.streams);
    free(server);
}
