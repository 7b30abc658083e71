#include "web/server.h"

#include <stdlib.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "web/dispatch.h"
#include "web/news.h"

struct Server {
    Venue venue;
    Door *door;
    News *news;
    Rates rates;
    bool has_had_visitors;
};

static void outdate(Server *server, const Director *director) {
    library_outdate(server->venue.library, director_contest(director)->config->name);
}

static void on_game_changed(void *context, Director *director, const LiveGame *game) {
    news_game_changed(((Server *)context)->news, director, game);
}

static void on_game_gone(void *context, Director *director, const LiveGame *game) {
    outdate(context, director);
    news_game_gone(((Server *)context)->news, director, game);
}

static void on_game_finished(void *context, Director *director, const GameRecord *record) {
    outdate(context, director);
    news_game_finished(((Server *)context)->news, director, record);
}

static void on_tournament_changed(void *context, Director *director) {
    outdate(context, director);
    news_tournament_changed(((Server *)context)->news, director);
}

static void on_request(void *context, Client *client, struct evhttp_request *request) {
    Server *server = context;
    server->has_had_visitors = true;
    dispatch(&server->venue, &server->rates, exchange_new(client, request));
}

Server *server_open(Desk *desk, int listener, Error *error) {
    Library *library = library_open(desk->club, error);
    if (!library) {
        close(listener);
        return NULL;
    }
    Server *server = mem_new(1, sizeof *server);
    server->venue = (Venue){desk, library, .gallery = gallery_new(desk->club)};
    server->news = news_new(desk->club, server->venue.gallery);
    server->door = door_new(desk->club, listener, on_request, server);
    club_listen(desk->club, (DirectorListener){server, on_game_changed, on_game_gone,
                                               on_game_finished, on_tournament_changed});
    return server;
}

void server_start(Server *server) {
    door_open(server->door);
}

bool server_has_had_visitors(const Server *server) {
    return server->has_had_visitors;
}

static void finish_what_was_asked(const Server *server) {
    const Club *club = server->venue.desk->club;
    while (server->venue.desk->under_way || !club_has_closed(club))
        loop_step(hall_main_loop(club_hall(club)));
}

void server_close(Server *server) {
    if (!server)
        return;
    finish_what_was_asked(server);
    news_publish(server->news);
    door_close(server->door);
    door_free(server->door);
    finish_what_was_asked(server);
    library_close(server->venue.library);
    news_free(server->news);
    gallery_free(server->venue.gallery);
    free(server);
}
