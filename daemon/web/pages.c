#include "web/pages.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "report/values.h"
#include "words/words.h"

const char *pages_type_of(const char *name) {
    static const struct {
        const char *ending, *type;
    } types[] = {
        {".html", TYPE_HTML},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    const char *ending = strrchr(name, '.');
    for (int i = 0; ending && i < COUNT_OF(types); i++)
        if (strcmp(ending, types[i].ending) == 0)
            return types[i].type;
    return "application/octet-stream";
}

/* A browser may keep a text, but asks each time whether it has changed. This answers if not. */
static bool answer_if_unchanged(HttpRequest *request, const char *type, const char *text,
                                size_t length) {
    char tag[24];
    snprintf(tag, sizeof tag, "\"%016" PRIx64 "\"", random_for(length, 0, 0, text).state);
    http_request_set_header(request, "ETag", tag);
    http_request_set_header(request, "Cache-Control", "no-cache");
    const char *known = http_request_header(request, "If-None-Match");
    if (!known || !strstr(known, tag))
        return false;
    http_request_send_constant(request, HTTP_NOTMODIFIED, type, "", 0);
    return true;
}

void pages_send(HttpRequest *request, const EmbeddedFile *files, const char *name) {
    const EmbeddedFile *file = files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    if (!file->name)
        http_request_refuse(request, ERROR_NOT_FOUND, "no-such-page");
    else if (!answer_if_unchanged(request, pages_type_of(name), file->text, file->length))
        http_request_send_constant(request, HTTP_OK, pages_type_of(name), file->text, file->length);
}

static const char *first_known(char *wishes, const json_t *languages) {
    for (char *wish; (wish = strsep(&wishes, ","));)
        if (json_object_get(languages, wish))
            return wish;
    return ENGLISH;
}

static void write_words(const HttpRequest *request, Buffer *out) {
    char *wishes = http_request_parameter(request, "language");
    char *codes = http_request_parameter(request, "codes");
    json_t *languages = words_languages();
    const char *language = first_known(wishes, languages);
    value_write_line(json_pack("{ss so so}", "language", language, "languages", languages, "texts",
                               words_texts(language, codes ? codes : "")),
                     out);
    free(codes);
    free(wishes);
}

void pages_send_words(HttpRequest *request) {
    Buffer text = {0};
    write_words(request, &text);
    if (!answer_if_unchanged(request, TYPE_JSON, buffer_text(&text), text.length)) {
        Payload *payload = payload_of(&text);
        http_request_send(request, HTTP_OK, TYPE_JSON, payload);
        payload_release(payload);
    }
    buffer_free(&text);
}
