#include "web/library.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/log.h"
#include "store/reader.h"

enum { MAX_KEPT = 64, MAX_KEPT_BYTES = 32 * MIB, ROOM_KEPT_FOR_TOKENS = READER_CAPACITY / 2 };

typedef struct Copy {
    Document document; /* owns its name */
    atomic_bool has_begun;
    Buffer draft;     /* the reader's, until it is done */
    Payload *payload; /* null until then */
    size_t size;
    bool is_current; /* and so on the shelf */
    int waiter_count;
    Exchange **waiters;
    TAILQ_ENTRY(Copy) link;
} Copy;

struct Library {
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
static void take_off_shelf(Library *library, Copy *copy) {
    TAILQ_REMOVE(&library->shelf, copy, link);
    copy->is_current = false;
    if (!copy->payload)
        return;
    library->kept--;
    library->kept_bytes -= copy->size;
    copy_free(copy);
}

static void make_room(Library *library) {
    for (Copy *copy = TAILQ_FIRST(&library->shelf), *next; copy; copy = next) {
        next = TAILQ_NEXT(copy, link);
        if (copy->payload && (library->kept >= MAX_KEPT || library->kept_bytes > MAX_KEPT_BYTES))
            take_off_shelf(library, copy);
    }
}

static void send_copy(Exchange *exchange, const Copy *copy) {
    bool is_page = copy->document.kind == DOCUMENT_REPORT_PAGE;
    /* The page carries a policy for its own script and style, which cannot say this. */
    if (is_page)
        exchange_set_header(exchange, "Content-Security-Policy", "frame-ancestors 'none'");
    exchange_send(exchange, STATUS_OK, is_page ? TYPE_HTML : TYPE_JSON, copy->payload);
}

static bool read_copy(Store *store, void *content, Error *error) {
    Copy *copy = content;
    copy->has_begun = true;
    return document_write(store, &copy->document, &copy->draft, error);
}

/* The machine's own troubles name its files, so they go to the log. */
static void refuse_waiters(Library *library, Copy *copy, const Error *failure) {
    if (failure->kind != ERROR_INPUT)
        log_error(failure);
    for (int i = 0; i < copy->waiter_count; i++)
        if (failure->kind == ERROR_INPUT)
            exchange_refuse(copy->waiters[i], STATUS_NOT_FOUND, "%s", failure->text);
        else
            exchange_refuse(copy->waiters[i], STATUS_FAILED, "the database cannot be read now");
    if (copy->is_current)
        TAILQ_REMOVE(&library->shelf, copy, link);
    copy_free(copy);
}

static void on_read(void *sender, void *content, const Error *failure) {
    Library *library = sender;
    Copy *copy = content;
    if (failure) {
        refuse_waiters(library, copy, failure);
        return;
    }
    make_room(library);
    copy->size = copy->draft.length;
    copy->payload = payload_of(&copy->draft);
    for (int i = 0; i < copy->waiter_count; i++)
        send_copy(copy->waiters[i], copy);
    if (copy->is_current) {
        library->kept++;
        library->kept_bytes += copy->size;
    } else {
        copy_free(copy);
    }
}

static bool are_same(const Document *a, const Document *b) {
    return a->kind == b->kind && a->match == b->match && a->first_game == b->first_game &&
           a->game_id == b->game_id &&
           (!a->tournament || strcmp(a->tournament, b->tournament) == 0);
}

static Copy *find_copy(Library *library, const Document *document) {
    Copy *copy;
    TAILQ_FOREACH(copy, &library->shelf, link) {
        if (are_same(&copy->document, document))
            break;
    }
    if (copy) {
        TAILQ_REMOVE(&library->shelf, copy, link);
        TAILQ_INSERT_TAIL(&library->shelf, copy, link);
    }
    return copy;
}

static Copy *order_copy(Library *library, Document document) {
    Copy *copy = mem_new(1, sizeof *copy);
    copy->document = document;
    copy->document.tournament = mem_text(document.tournament);
    copy->is_current = true;
    TAILQ_INSERT_TAIL(&library->shelf, copy, link);
    reader_send(library->reader, (Enquiry){read_copy, on_read, library, copy});
    return copy;
}

void library_send(Library *library, Exchange *exchange, Document document) {
    Copy *copy = find_copy(library, &document);
    int reserved = exchange->bearer.role == ROLE_NOBODY ? ROOM_KEPT_FOR_TOKENS : 0;
    if (!copy && reader_room(library->reader) > reserved)
        copy = order_copy(library, document);
    if (!copy) {
        exchange_refuse(exchange, STATUS_TOO_MANY, "too many reports are being read; try again");
    } else if (copy->payload) {
        send_copy(exchange, copy);
    } else {
        copy->waiters = mem_append(copy->waiters, copy->waiter_count, sizeof(Exchange *));
        copy->waiters[copy->waiter_count++] = exchange;
    }
}

/* A reading that has not begun will see the change. */
void library_outdate(Library *library, const char *tournament) {
    for (Copy *copy = TAILQ_FIRST(&library->shelf), *next; copy; copy = next) {
        next = TAILQ_NEXT(copy, link);
        const char *subject = copy->document.tournament;
        if (copy->has_begun && (!subject || strcmp(subject, tournament) == 0))
            take_off_shelf(library, copy);
    }
}

Library *library_open(const Club *club, Error *error) {
    Reader *reader = reader_start(club_database(club), hall_main_loop(club_hall(club)), error);
    if (!reader)
        return NULL;
    Library *library = mem_new(1, sizeof *library);
    library->reader = reader;
    TAILQ_INIT(&library->shelf);
    return library;
}

void library_close(Library *library) {
    if (!library)
        return;
    reader_stop(library->reader);
    for (Copy *copy = TAILQ_FIRST(&library->shelf), *next; copy; copy = next) {
        next = TAILQ_NEXT(copy, link);
        copy_free(copy);
    }
    free(library);
}
