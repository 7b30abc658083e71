/* What is around the sections of every page: its head, with the style and the script that are
 * joined from the files of report/page/, and its foot. */
#include <sodium.h>
#include <string.h>

#include "report/html/page.h"

static const char *const styles[] = {"theme.css", "board.css",       "chart.css", "report.css",
                                     "games.css", "score-graph.css", "print.css", NULL};
/* Each after those that it imports. */
static const char *const modules[] = {"dom.js",     "board.js",       "words.js",
                                      "archive.js", "score-graph.js", "viewer.js",
                                      "matches.js", "report.js",      NULL};

static size_t length_of_start(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0 ? strlen(start) : 0;
}

/* Each import is a single line. */
static void add_unwrapped(Buffer *out, const char *text) {
    while (*text) {
        text += length_of_start(text, "export ");
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        if (!length_of_start(text, "import "))
            buffer_add_bytes(out, text, length);
        text += length;
    }
}

void page_join(Buffer *out, const EmbeddedFile *files, const char *const *names) {
    for (; *names; names++)
        for (const EmbeddedFile *file = files; file->name; file++)
            if (strcmp(file->name, *names) == 0)
                add_unwrapped(out, file->text);
}

void page_join_styles(Buffer *out) {
    page_join(out, report_page_files, styles);
}

void page_join_scripts(Buffer *out) {
    page_join(out, report_page_files, modules);
}

static Phrase digest_of(const Buffer *text) {
    unsigned char digest[crypto_hash_sha256_BYTES];
    Phrase base64;
    crypto_hash_sha256(digest, (const unsigned char *)buffer_text(text), text->length);
    sodium_bin2base64(base64.text, sizeof base64.text, digest, sizeof digest,
                      sodium_base64_VARIANT_ORIGINAL);
    return base64;
}

static void add_assets(const Page *page) {
    Buffer style = {0}, script = {0};
    page_join_styles(&style);
    page_join_scripts(&script);
    page_add(page,
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "base-uri 'none'; form-action 'none'; style-src 'sha256-%s'; "
             "script-src 'sha256-%s'\">\n",
             digest_of(&style).text, digest_of(&script).text);
    page_add(page, "<style>%s</style>\n<script type=\"module\">%s</script>\n", buffer_text(&style),
             buffer_text(&script));
    buffer_free(&style);
    buffer_free(&script);
}

void page_open(const Page *page, const char *title) {
    page_add(page,
             "<!doctype html>\n<html lang=\"%s\"><head><meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<title>",
             page->language);
    page_add_text(page, title);
    page_add(page, "</title>\n");
    if (page->frame)
        page->frame->add_assets(page->frame->context);
    else
        add_assets(page);
    page_add(page, "</head>\n<body>\n");
    if (page->frame)
        page->frame->add_bar(page->frame->context);
}

void page_open_main(const Page *page) {
    page_add(page, "<main>\n");
    if (page->frame && page->frame->add_intro)
        page->frame->add_intro(page->frame->context);
}

void page_close(const Page *page) {
    page_say(page, "</main>\n<footer>", "</footer></body></html>\n", "report-footer");
}
