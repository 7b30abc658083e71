/* A route, what its answer is made from, and what several answers check alike. */
#pragma once

#include "command/command.h"
#include "web/api/document_cache.h"
#include "web/api/event_streams.h"
#include "web/api/live_site.h"
#include "web/http/rate.h"

typedef struct Challenges Challenges;

/* What routes answer from. It owns none of what it points to. */
typedef struct {
    CommandContext *commands;
    Reader *reader;
    DocumentCache *cache;
    EventStreams *streams;
    Reader *link_reader; /* for short questions about members */
    Challenges *challenges;
    Rates rates;
    LiveSite *site;
} RouteContext;

typedef void RouteAnswer(RouteContext *context, HttpRequest *request);

typedef struct {
    enum evhttp_cmd_type method; /* GET takes HEAD too */
    Role role;                   /* ROLE_NOBODY for anyone */
    const char *path;            /* a * is one name, and a final ** is all the rest */
    size_t max_body;
    RouteAnswer *answer;
} Route;

/* Counts a sign-up or a challenge against the request's token. Past the limit it answers. */
bool route_allows_entry(RouteContext *context, HttpRequest *request);
/* A name in a request's body, composed and to free(). One that is not needed may be left null. */
bool route_read_name(const json_t *body, const char *key, bool is_needed, char **name,
                     Error *error);
