#include "web/pages.h"

#include <inttypes.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"

static const char *type_of(const char *name) {
    static const struct {
        const char *ending, *type;
    } types[] = {
        {".html", TYPE_HTML},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".json", TYPE_JSON},
        {".webmanifest", "application/manifest+json"},
        {".svg", "image/svg+xml"},
    };
    const char *ending = strrchr(name, '.');
    for (int i = 0; ending && i < COUNT_OF(types); i++)
        if (strcmp(ending, types[i].ending) == 0)
            return types[i].type;
    return "application/octet-stream";
}

/* A browser may keep a file, but asks each time whether it has changed. */
static void send_file(HttpRequest *exchange, const EmbeddedFile *file) {
    char tag[24];
    snprintf(tag, sizeof tag, "\"%016" PRIx64 "\"",
             random_for(file->length, 0, 0, file->text).state);
    http_request_set_header(exchange, "ETag", tag);
    http_request_set_header(exchange, "Cache-Control", "no-cache");
    const char *known = http_request_header(exchange, "If-None-Match");
    if (known && strstr(known, tag))
        http_request_send_constant(exchange, STATUS_NOT_MODIFIED, type_of(file->name), "", 0);
    else
        http_request_send_constant(exchange, STATUS_OK, type_of(file->name), file->text,
                                   file->length);
}

void pages_send(HttpRequest *exchange, const EmbeddedFile *files, const char *name) {
    while (files->name && strcmp(files->name, name) != 0)
        files++;
    if (files->name)
        send_file(exchange, files);
    else
        http_request_refuse(exchange, STATUS_NOT_FOUND, "there is no such page");
}
