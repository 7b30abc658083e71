#include "web/api/live_site.h"

#include <stdlib.h>
#include <time.h>

#include "arbiter/support/memory.h"
#include "base/now.h"
#include "site/files.h"
#include "store/reader.h"
#include "web/pages.h"
#include "words/words.h"

enum {
    MOST_WAITING = 256,
    /* Every move of a person changes the database. Ratings that took longer than this to compute
     * are kept for some multiple of that time, so that visitors cannot keep a core busy with them.
     */
    CHEAP_MICROS = 250000,
    KEPT_TIMES_COST = 10,
};

struct LiveSite {
    const char *database;
    Loop *loop;
    Reader *reader;

    /* The reader's. Each version is that of the database when it was read, and 0 for never. */
    Site site;
    SiteRatings ratings;
    int64_t site_version, ratings_version;
    Micros ratings_kept_until;
};

typedef struct {
    LiveSite *live;
    Store *store;
    char *address;
    char language[16];
    Payload *payload;
} PageRequest;

static Micros thread_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (Micros)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static bool refresh_ratings(LiveSite *live, Store *store, int64_t version, Error *error) {
    if (version == live->ratings_version || now_monotonic() < live->ratings_kept_until)
        return true;
    Micros began = thread_time();
    site_ratings_free(&live->ratings);
    bool done = site_ratings_load(store, &live->ratings, error);
    Micros cost = thread_time() - began;
    live->ratings_version = done ? version : 0;
    if (done && cost > CHEAP_MICROS)
        live->ratings_kept_until = now_monotonic() + KEPT_TIMES_COST * cost;
    return done;
}

/* The snapshot stays open. */
static bool refresh(LiveSite *live, Store *store, Error *error) {
    int64_t version = 0;
    if (!store_begin(store, error) || !store_read_version(store, &version, error) ||
        !refresh_ratings(live, store, version, error))
        return false;
    if (version == live->site_version)
        return true;
    site_free(&live->site);
    bool done = site_load(store, &live->ratings, &live->site, error);
    live->site_version = done ? version : 0;
    return done;
}

static bool write_page(void *content, FILE *out, Error *error) {
    const PageRequest *page = content;
    if (site_write_constant(page->address, out))
        return true;
    if (!refresh(page->live, page->store, error))
        return false;
    const Site *site = &page->live->site;
    int file = site_find_file(site, page->address);
    return file < 0 ? error_set(error, ERROR_NOT_FOUND, "no-such-page")
                    : site_write_file(site, file, (SiteStyle){page->language, NULL}, out, error);
}

static bool read_page(Store *store, void *content, Error *error) {
    PageRequest *page = content;
    page->store = store;
    page->payload = payload_write(write_page, page, error);
    return page->payload != NULL;
}

static void on_page_read(void *request, void *content, const Error *failure) {
    PageRequest *page = content;
    if (failure)
        http_request_fail_reading(request, failure);
    else
        http_request_send(request, HTTP_OK, pages_type_of(page->address), page->payload);
    payload_release(page->payload);
    free(page->address);
    free(page);
}

/* Takes the start of the text, up to one of the `ends`, if there is such a language. */
static bool take_language(PageRequest *page, const char *text, const char *ends) {
    snprintf(page->language, sizeof page->language, "%.*s", (int)strcspn(text, ends), text);
    return words_have_language(page->language);
}

static void take_browser_language(PageRequest *page, const HttpRequest *request) {
    const char *wish = http_request_header(request, "Accept-Language");
    for (; wish; wish = strchr(wish + 1, ',')) {
        if (take_language(page, wish + strspn(wish, ", "), "-;,"))
            return;
        if (!*wish)
            break;
    }
    take_language(page, ENGLISH, "");
}

static PageRequest *read_request(LiveSite *live, const HttpRequest *request, const char *address) {
    PageRequest *page = mem_new(1, sizeof *page);
    page->live = live;
    if (strchr(address, '/') && take_language(page, address, "/"))
        address = strchr(address, '/') + 1;
    else
        take_browser_language(page, request);
    bool is_folder = !*address || address[strlen(address) - 1] == '/';
    page->address = mem_format("%s%s", address, is_folder ? ADDRESS_FRONT : "");
    return page;
}

void live_site_send(LiveSite *live, HttpRequest *request, const char *address) {
    Error error;
    if (!live->reader && !(live->reader = reader_start(live->database, live->loop, &error)))
        http_request_fail_reading(request, &error);
    else if (READER_CAPACITY - reader_room(live->reader) >= MOST_WAITING)
        http_request_refuse(request, ERROR_TOO_MANY, "too-many-reports");
    else
        reader_send(live->reader, (ReadJob){read_page, on_page_read, request,
                                            read_request(live, request, address)});
}

LiveSite *live_site_new(const char *database, Loop *loop) {
    return mem_copy(&(LiveSite){.database = database, .loop = loop}, sizeof(LiveSite));
}

void live_site_free(LiveSite *live) {
    reader_stop(live->reader);
    site_free(&live->site);
    site_ratings_free(&live->ratings);
    free(live);
}
