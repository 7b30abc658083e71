/* The table of routes: who may ask for what, and the function that answers. */
#pragma once

#include "command/command.h"
#include "web/api/document_cache.h"
#include "web/api/event_streams.h"

/* What routes answer from. It owns none of it. */
typedef struct {
    CommandContext *commands;
    Reader *reader;
    DocumentCache *cache;
    EventStreams *streams;
} RouteContext;

typedef struct {
    enum evhttp_cmd_type method; /* GET takes HEAD too */
    Role role;                   /* ROLE_NOBODY for anyone */
    const char *path;            /* a * is one name, and a final ** is all the rest */
    size_t max_body;
    void (*answer)(RouteContext *context, HttpRequest *request);
} Route;

/* It ends with a null path. */
extern const Route routes[];
