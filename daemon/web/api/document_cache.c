#include "web/api/document_cache.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "arbiter/support/memory.h"
#include "base/file.h"

enum { MAX_KEPT = 64, MAX_KEPT_BYTES = 32 * MIB, ROOM_KEPT_FOR_TOKENS = READER_CAPACITY / 2 };

typedef struct CacheEntry {
    Document document; /* owns its names */
    atomic_bool has_begun;
    DocumentParts parts; /* the reader's until `is_read` */
    bool is_read;
    bool is_current; /* and so in the cache's list */
    int waiter_count;
    HttpRequest **waiters;
    TAILQ_ENTRY(CacheEntry) link;
} CacheEntry;

struct DocumentCache {
    Reader *reader;
    TAILQ_HEAD(, CacheEntry) entries; /* the least recently wanted first */
    int kept;                         /* those of them that have been read */
    size_t kept_bytes;
};

static void entry_release(CacheEntry *entry) {
    free((char *)entry->document.tournament);
    free((char *)entry->document.season);
    document_parts_free(&entry->parts);
    free(entry->waiters);
    free(entry);
}

/* One that is being read stays for those who already wait. */
static void evict(DocumentCache *cache, CacheEntry *entry) {
    TAILQ_REMOVE(&cache->entries, entry, link);
    entry->is_current = false;
    if (!entry->is_read)
        return;
    cache->kept--;
    cache->kept_bytes -= entry->parts.size;
    entry_release(entry);
}

static void make_room(DocumentCache *cache) {
    for (CacheEntry *entry = TAILQ_FIRST(&cache->entries), *next; entry; entry = next) {
        next = TAILQ_NEXT(entry, link);
        if (entry->is_read && (cache->kept >= MAX_KEPT || cache->kept_bytes > MAX_KEPT_BYTES))
            evict(cache, entry);
    }
}

static ReportFormat format_of(const Document *document) {
    return document->kind == DOCUMENT_SEASON || document->kind == DOCUMENT_REPORT_PAGE
               ? document->format
               : REPORT_JSON;
}

static void send_entry(HttpRequest *request, const CacheEntry *entry) {
    static const char *const types[] = {
        [REPORT_TEXT] = "text/plain; charset=utf-8",
        [REPORT_JSON] = TYPE_JSON,
        [REPORT_CSV] = "text/csv; charset=utf-8",
        [REPORT_MARKDOWN] = "text/markdown; charset=utf-8",
        [REPORT_HTML] = TYPE_HTML,
        [REPORT_XLSX] = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"};
    ReportFormat format = format_of(&entry->document);
    /* The page carries a policy for its own script and style, which cannot say this. */
    if (format == REPORT_HTML)
        http_request_set_header(request, "Content-Security-Policy", "frame-ancestors 'none'");
    int part = entry->document.kind == DOCUMENT_RESULTS ? request->identity.entry : 0;
    if (part < entry->parts.count)
        http_request_send(request, HTTP_OK, types[format], entry->parts.items[part]);
    else
        http_request_refuse(request, ERROR_NO_TOKEN, "needs-valid-link");
}

static bool read_entry(Store *store, void *content, Error *error) {
    CacheEntry *entry = content;
    entry->has_begun = true;
    return document_read(store, &entry->document, &entry->parts, error);
}

static void refuse_waiters(DocumentCache *cache, CacheEntry *entry, const Error *failure) {
    for (int i = 0; i < entry->waiter_count; i++)
        http_request_fail_reading(entry->waiters[i], failure);
    if (entry->is_current)
        TAILQ_REMOVE(&cache->entries, entry, link);
    entry_release(entry);
}

static void on_read(void *sender, void *content, const Error *failure) {
    DocumentCache *cache = sender;
    CacheEntry *entry = content;
    if (failure) {
        refuse_waiters(cache, entry, failure);
        return;
    }
    make_room(cache);
    entry->is_read = true;
    for (int i = 0; i < entry->waiter_count; i++)
        send_entry(entry->waiters[i], entry);
    if (entry->is_current) {
        cache->kept++;
        cache->kept_bytes += entry->parts.size;
    } else {
        entry_release(entry);
    }
}

static bool are_same(const Document *a, const Document *b) {
    return a->kind == b->kind && a->match == b->match && a->first_game == b->first_game &&
           a->game_id == b->game_id && strcmp(a->language, b->language) == 0 &&
           a->format == b->format && (!a->season || strcmp(a->season, b->season) == 0) &&
           (!a->tournament || strcmp(a->tournament, b->tournament) == 0);
}

static CacheEntry *find_entry(DocumentCache *cache, const Document *document) {
    CacheEntry *entry;
    TAILQ_FOREACH(entry, &cache->entries, link) {
        if (are_same(&entry->document, document))
            break;
    }
    if (entry) {
        TAILQ_REMOVE(&cache->entries, entry, link);
        TAILQ_INSERT_TAIL(&cache->entries, entry, link);
    }
    return entry;
}

static CacheEntry *start_reading(DocumentCache *cache, Document document) {
    CacheEntry *entry = mem_new(1, sizeof *entry);
    entry->document = document;
    entry->document.tournament = mem_text(document.tournament);
    entry->document.season = mem_text(document.season);
    entry->is_current = true;
    TAILQ_INSERT_TAIL(&cache->entries, entry, link);
    reader_send(cache->reader, (ReadJob){read_entry, on_read, cache, entry});
    return entry;
}

bool document_cache_has_room(const DocumentCache *cache, Role role) {
    return reader_room(cache->reader) > (role == ROLE_NOBODY ? ROOM_KEPT_FOR_TOKENS : 0);
}

void document_cache_send(DocumentCache *cache, HttpRequest *request, Document document) {
    CacheEntry *entry = find_entry(cache, &document);
    if (!entry && document_cache_has_room(cache, request->identity.role))
        entry = start_reading(cache, document);
    if (!entry) {
        http_request_refuse(request, ERROR_TOO_MANY, "too-many-reports");
    } else if (entry->is_read) {
        send_entry(request, entry);
    } else {
        entry->waiters = mem_append(entry->waiters, entry->waiter_count, sizeof(HttpRequest *));
        entry->waiters[entry->waiter_count++] = request;
    }
}

/* A reading that has not begun will see the change. */
void document_cache_outdate(DocumentCache *cache, const char *tournament) {
    for (CacheEntry *entry = TAILQ_FIRST(&cache->entries), *next; entry; entry = next) {
        next = TAILQ_NEXT(entry, link);
        const char *subject = entry->document.tournament;
        if (entry->has_begun && (!subject || !tournament || strcmp(subject, tournament) == 0))
            evict(cache, entry);
    }
}

void document_cache_outdate_ratings(DocumentCache *cache) {
    for (CacheEntry *entry = TAILQ_FIRST(&cache->entries), *next; entry; entry = next) {
        next = TAILQ_NEXT(entry, link);
        DocumentKind kind = entry->document.kind;
        if (entry->has_begun &&
            (kind == DOCUMENT_REPORT || kind == DOCUMENT_REPORT_PAGE || kind == DOCUMENT_RESULTS))
            evict(cache, entry);
    }
}

DocumentCache *document_cache_new(Reader *reader) {
    DocumentCache *cache = mem_new(1, sizeof *cache);
    cache->reader = reader;
    TAILQ_INIT(&cache->entries);
    return cache;
}

void document_cache_free(DocumentCache *cache) {
    for (CacheEntry *entry = TAILQ_FIRST(&cache->entries), *next; entry; entry = next) {
        next = TAILQ_NEXT(entry, link);
        entry_release(entry);
    }
    free(cache);
}
