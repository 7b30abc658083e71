#include "web/api/document_cache.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/log.h"
#include "store/reader.h"
#include "words/words.h"

enum { MAX_KEPT = 64, MAX_KEPT_BYTES = 32 * MIB, ROOM_KEPT_FOR_TOKENS = READER_CAPACITY / 2 };

typedef struct Copy {
    Document document; /* owns its name */
    atomic_bool has_begun;
    Buffer draft;     /* the reader's, until it is done */
    Payload *payload; /* null until then */
    size_t size;
    bool is_current; /* and so on the shelf */
    int waiter_count;
    HttpRequest **waiters;
    TAILQ_ENTRY(Copy) link;
} Copy;

struct DocumentCache {
    Reader *reader;
    TAILQ_HEAD(, Copy) shelf; /* the least recently wanted first */
    int kept;                 /* those on it that have been read */
    size_t kept_bytes;
};

static void copy_free(Copy *copy) {
    free((char *)copy->document.tournament);
    buffer_free(&copy->draft);
    payload_release(copy->payload);
    free(copy->waiters);
    free(copy);
}

/* One that is being read stays for those who already wait. */
static void take_off_shelf(DocumentCache *cache, Copy *copy) {
    TAILQ_REMOVE(&cache->shelf, copy, link);
    copy->is_current = false;
    if (!copy->payload)
        return;
    cache->kept--;
    cache->kept_bytes -= copy->size;
    copy_free(copy);
}

static void make_room(DocumentCache *cache) {
    for (Copy *copy = TAILQ_FIRST(&cache->shelf), *next; copy; copy = next) {
        next = TAILQ_NEXT(copy, link);
        if (copy->payload && (cache->kept >= MAX_KEPT || cache->kept_bytes > MAX_KEPT_BYTES))
            take_off_shelf(cache, copy);
    }
}

static void send_copy(HttpRequest *exchange, const Copy *copy) {
    bool is_page = copy->document.kind == DOCUMENT_REPORT_PAGE;
    /* The page carries a policy for its own script and style, which cannot say this. */
    if (is_page)
        http_request_set_header(exchange, "Content-Security-Policy", "frame-ancestors 'none'");
    http_request_send(exchange, STATUS_OK, is_page ? TYPE_HTML : TYPE_JSON, copy->payload);
}

static bool read_copy(Store *store, void *content, Error *error) {
    Copy *copy = content;
    copy->has_begun = true;
    return document_write(store, &copy->document, &copy->draft, error);
}

/* The machine's own troubles name its files, so they go to the log. */
static void refuse_waiters(DocumentCache *cache, Copy *copy, const Error *failure) {
    if (failure->kind != ERROR_INPUT)
        log_error(failure);
    for (int i = 0; i < copy->waiter_count; i++)
        if (failure->kind == ERROR_INPUT)
            http_request_refuse(copy->waiters[i], STATUS_NOT_FOUND, "%s",
                                words_english(&failure->sentence).text);
        else
            http_request_refuse(copy->waiters[i], STATUS_FAILED, "the database cannot be read now");
    if (copy->is_current)
        TAILQ_REMOVE(&cache->shelf, copy, link);
    copy_free(copy);
}

static void on_read(void *sender, void *content, const Error *failure) {
    DocumentCache *cache = sender;
    Copy *copy = content;
    if (failure) {
        refuse_waiters(cache, copy, failure);
        return;
    }
    make_room(cache);
    copy->size = copy->draft.length;
    copy->payload = payload_of(&copy->draft);
    for (int i = 0; i < copy->waiter_count; i++)
        send_copy(copy->waiters[i], copy);
    if (copy->is_current) {
        cache->kept++;
        cache->kept_bytes += copy->size;
    } else {
        copy_free(copy);
    }
}

static bool are_same(const Document *a, const Document *b) {
    return a->kind == b->kind && a->match == b->match && a->first_game == b->first_game &&
           a->game_id == b->game_id &&
           (!a->tournament || strcmp(a->tournament, b->tournament) == 0);
}

static Copy *find_copy(DocumentCache *cache, const Document *document) {
    Copy *copy;
    TAILQ_FOREACH(copy, &cache->shelf, link) {
        if (are_same(&copy->document, document))
            break;
    }
    if (copy) {
        TAILQ_REMOVE(&cache->shelf, copy, link);
        TAILQ_INSERT_TAIL(&cache->shelf, copy, link);
    }
    return copy;
}

static Copy *order_copy(DocumentCache *cache, Document document) {
    Copy *copy = mem_new(1, sizeof *copy);
    copy->document = document;
    copy->document.tournament = mem_text(document.tournament);
    copy->is_current = true;
    TAILQ_INSERT_TAIL(&cache->shelf, copy, link);
    reader_send(cache->reader, (ReadJob){read_copy, on_read, cache, copy});
    return copy;
}

void document_cache_send(DocumentCache *cache, HttpRequest *exchange, Document document) {
    Copy *copy = find_copy(cache, &document);
    int reserved = exchange->identity.role == ROLE_NOBODY ? ROOM_KEPT_FOR_TOKENS : 0;
    if (!copy && reader_room(cache->reader) > reserved)
        copy = order_copy(cache, document);
    if (!copy) {
        http_request_refuse(exchange, STATUS_TOO_MANY,
                            "too many reports are being read; try again");
    } else if (copy->payload) {
        send_copy(exchange, copy);
    } else {
        copy->waiters = mem_append(copy->waiters, copy->waiter_count, sizeof(HttpRequest *));
        copy->waiters[copy->waiter_count++] = exchange;
    }
}

/* A reading that has not begun will see the change. */
void document_cache_outdate(DocumentCache *cache, const char *tournament) {
    for (Copy *copy = TAILQ_FIRST(&cache->shelf), *next; copy; copy = next) {
        next = TAILQ_NEXT(copy, link);
        const char *subject = copy->document.tournament;
        if (copy->has_begun && (!subject || strcmp(subject, tournament) == 0))
            take_off_shelf(cache, copy);
    }
}

DocumentCache *document_cache_open(const EventSet *event_set, Error *error) {
    Reader *reader = reader_start(event_set_database(event_set),
                                  threads_main_loop(event_set_threads(event_set)), error);
    if (!reader)
        return NULL;
    DocumentCache *cache = mem_new(1, sizeof *cache);
    cache->reader = reader;
    TAILQ_INIT(&cache->shelf);
    return cache;
}

void document_cache_close(DocumentCache *cache) {
    if (!cache)
        return;
    reader_stop(cache->reader);
    for (Copy *copy = TAILQ_FIRST(&cache->shelf), *next; copy; copy = next) {
        next = TAILQ_NEXT(copy, link);
        copy_free(copy);
    }
    free(cache);
}
