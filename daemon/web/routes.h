/* The table of routes: who may ask for what, and the function that answers. */
#pragma once

#include "command/command.h"
#include "web/gallery.h"
#include "web/library.h"

/* What routes answer from. It owns none of it. */
typedef struct {
    Desk *desk;
    Library *library;
    Gallery *gallery;
} Venue;

typedef struct {
    enum evhttp_cmd_type method; /* GET takes HEAD too */
    Role role;                   /* ROLE_NOBODY for anyone */
    const char *path;            /* a * is one name, and a final ** is all the rest */
    size_t max_body;
    void (*answer)(Venue *venue, Exchange *exchange);
} Route;

/* It ends with a null path. */
extern const Route routes[];
