/* The page's style and script, each joined from the files of report/page/. */
#include <sodium.h>
#include <string.h>

#include "report/html/page.h"

static const char *const styles[] = {"theme.css", "board.css", "report.css",
                                     "games.css", "print.css", NULL};
/* Each after those that it imports. */
static const char *const modules[] = {"board.js",   "dom.js",    "archive.js", "viewer.js",
                                      "matches.js", "report.js", NULL};

/* The modules become one, so their imports, each a single line, fall away. */
static void add_without_imports(Buffer *out, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        if (strncmp(text, "import ", strlen("import ")) != 0)
            buffer_add_bytes(out, text, length);
        text += length;
    }
}

static Buffer join(const char *const *names) {
    Buffer out = {0};
    for (; *names; names++)
        for (const EmbeddedFile *file = report_page_files; file->name; file++)
            if (strcmp(file->name, *names) == 0)
                add_without_imports(&out, file->text);
    return out;
}

static Phrase digest_of(const Buffer *text) {
    unsigned char digest[crypto_hash_sha256_BYTES];
    Phrase base64;
    crypto_hash_sha256(digest, (const unsigned char *)buffer_text(text), text->length);
    sodium_bin2base64(base64.text, sizeof base64.text, digest, sizeof digest,
                      sodium_base64_VARIANT_ORIGINAL);
    return base64;
}

void page_add_assets(const Page *page) {
    Buffer style = join(styles), script = join(modules);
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
