#include "web/server.h"

#include <stdlib.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "web/api/challenges.h"
#include "web/api/dispatch.h"
#include "web/api/event_publisher.h"

struct Server {
    RouteContext routes;
    HttpListener *listener;
    EventPublisher *publisher;
    unsigned changes_seen; /* of the commands' `daemon_changes` */
    bool has_had_visitors;
};

static void outdate(Server *server, const Runner *runner) {
    document_cache_outdate(server->routes.cache, runner_event(runner)->config->name);
    if (tournament_has_people(&runner_event(runner)->facts))
        document_cache_outdate_ratings(server->routes.cache);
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

static void on_request(void *context, HttpConnection *connection, struct evhttp_request *http) {
    Server *server = context;
    server->has_had_visitors = true;
    if (server->changes_seen != server->routes.commands->daemon_changes)
        document_cache_outdate(server->routes.cache, NULL);
    server->changes_seen = server->routes.commands->daemon_changes;
    dispatch(&server->routes, http_request_new(connection, http));
}

Server *server_open(CommandContext *commands, int descriptor, Error *error) {
    Loop *loop = event_set_loop(commands->event_set);
    Reader *reader = reader_start(event_set_database(commands->event_set), loop, error);
    Reader *link_reader =
        reader ? reader_start(event_set_database(commands->event_set), loop, error) : NULL;
    if (!link_reader) {
        if (reader)
            reader_stop(reader);
        close(descriptor);
        return NULL;
    }
    Server *server = mem_new(1, sizeof *server);
    server->routes =
        (RouteContext){commands,
                       reader,
                       document_cache_new(reader),
                       event_streams_new(commands->event_set),
                       link_reader,
                       .challenges = challenges_new(),
                       .site = live_site_new(event_set_database(commands->event_set), loop)};
    server->publisher = event_publisher_new(commands->event_set, server->routes.streams);
    server->listener = http_listener_new(commands->event_set, descriptor, on_request, server);
    event_set_listen(commands->event_set,
                     (RunnerListener){server, on_game_changed, on_game_gone, on_game_finished,
                                      .tournament_changed = on_tournament_changed});
    return server;
}

void server_start(Server *server) {
    http_listener_open(server->listener);
}

bool server_has_had_visitors(const Server *server) {
    return server->has_had_visitors;
}

static void finish_what_was_asked(const Server *server) {
    const EventSet *event_set = server->routes.commands->event_set;
    while (server->routes.commands->under_way || !event_set_has_closed(event_set))
        loop_step(event_set_loop(event_set));
}

void server_close(Server *server) {
    if (!server)
        return;
    finish_what_was_asked(server);
    event_publisher_publish(server->publisher);
    http_listener_close(server->listener);
    http_listener_free(server->listener);
    finish_what_was_asked(server);
    reader_stop(server->routes.reader);
    reader_stop(server->routes.link_reader);
    challenges_free(server->routes.challenges);
    live_site_free(server->routes.site);
    document_cache_free(server->routes.cache);
    event_publisher_free(server->publisher);
    event_streams_free(server->routes.streams);
    free(server);
}
