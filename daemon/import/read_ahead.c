#include "import/read_ahead.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/thread.h"

/* A block at a time, since waking a thread costs as much as parsing a game does. */
enum { BLOCKS = 8, BLOCK_ITEMS = 64 };

typedef enum { ITEM_GAME, ITEM_TABLE, ITEM_FAULT, ITEM_NOTE, ITEM_END } ItemKind;

typedef struct {
    ItemKind kind;
    char *path;
    int line;
    Error fault;           /* a note is its sentence */
    ImportedGame imported; /* a table is its field */
} ReadItem;

typedef struct {
    const Sources *sources;
    const SourceVisitor *visitor;
    sem_t free_blocks, full_blocks;
    atomic_bool is_stopped;
    int next; /* the item to fill */
    ReadItem items[BLOCKS * BLOCK_ITEMS];
} ReadAhead;

static void take_block(sem_t *blocks) {
    while (sem_wait(blocks) != 0)
        continue; /* a signal came */
}

static void empty(ReadItem *item) {
    free(item->path);
    imported_game_free(&item->imported);
    imported_game_init(&item->imported);
}

/* Used items are emptied here, as memory is cheapest to free on the thread that took it. */
static ReadItem *begin_item(ReadAhead *ahead, ItemKind kind, FileLine place) {
    if (ahead->next % BLOCK_ITEMS == 0)
        take_block(&ahead->free_blocks);
    ReadItem *item = &ahead->items[ahead->next];
    empty(item);
    item->kind = kind;
    item->path = mem_text(place.path);
    item->line = place.line;
    return item;
}

static bool end_item(ReadAhead *ahead) {
    ahead->next = (ahead->next + 1) % COUNT_OF(ahead->items);
    if (ahead->next % BLOCK_ITEMS == 0)
        sem_post(&ahead->full_blocks);
    return !ahead->is_stopped;
}

static bool queue_game(void *context, ImportedGame *imported, FileLine place) {
    ReadAhead *ahead = context;
    int waiting = 0;
    sem_getvalue(&ahead->full_blocks, &waiting);
    if (waiting > 0 && ahead->visitor->prepare) /* the other thread is behind */
        ahead->visitor->prepare(ahead->visitor->context, imported);
    imported_game_move(&begin_item(ahead, ITEM_GAME, place)->imported, imported);
    return end_item(context);
}

static bool queue_table(void *context, ImportedField *table, FileLine place) {
    begin_item(context, ITEM_TABLE, place)->imported.field = *table;
    *table = (ImportedField){0};
    return end_item(context);
}

static void queue_fault(void *context, const Error *fault) {
    begin_item(context, ITEM_FAULT, (FileLine){0})->fault = *fault;
    end_item(context);
}

static void queue_note(void *context, const Sentence *note) {
    begin_item(context, ITEM_NOTE, (FileLine){0})->fault.sentence = *note;
    end_item(context);
}

static void *read_all(void *context) {
    ReadAhead *ahead = context;
    source_read_all(ahead->sources, &(SourceVisitor){queue_game, queue_table, queue_fault,
                                                     queue_note, .context = ahead});
    begin_item(ahead, ITEM_END, (FileLine){0});
    sem_post(&ahead->full_blocks);
    return NULL;
}

static bool deliver(ReadItem *item, const SourceVisitor *visitor) {
    FileLine place = {item->path, item->line};
    if (item->kind == ITEM_GAME)
        return visitor->game(visitor->context, &item->imported, place);
    if (item->kind == ITEM_TABLE)
        return visitor->table(visitor->context, &item->imported.field, place);
    if (item->kind == ITEM_NOTE)
        visitor->note(visitor->context, &item->fault.sentence);
    else
        visitor->bad(visitor->context, &item->fault);
    return true;
}

/* Once stopped it still takes the blocks, so that the reading thread can come to its end. */
static void deliver_all(ReadAhead *ahead, const SourceVisitor *visitor) {
    for (int i = 0;; i = (i + 1) % COUNT_OF(ahead->items)) {
        if (i % BLOCK_ITEMS == 0)
            take_block(&ahead->full_blocks);
        if (ahead->items[i].kind == ITEM_END)
            return;
        if (!ahead->is_stopped && !deliver(&ahead->items[i], visitor))
            ahead->is_stopped = true;
        if ((i + 1) % BLOCK_ITEMS == 0)
            sem_post(&ahead->free_blocks);
    }
}

static ReadAhead *read_ahead_new(const Sources *sources) {
    ReadAhead *ahead = mem_new(1, sizeof *ahead);
    ahead->sources = sources;
    sem_init(&ahead->free_blocks, 0, BLOCKS);
    sem_init(&ahead->full_blocks, 0, 0);
    return ahead;
}

static void read_ahead_free(ReadAhead *ahead) {
    for (int i = 0; i < COUNT_OF(ahead->items); i++)
        empty(&ahead->items[i]);
    sem_destroy(&ahead->free_blocks);
    sem_destroy(&ahead->full_blocks);
    free(ahead);
}

bool read_ahead(const Sources *sources, const SourceVisitor *visitor) {
    ReadAhead *ahead = read_ahead_new(sources);
    ahead->visitor = visitor;
    pthread_t thread;
    Error ignored;
    if (thread_start(&thread, "import", read_all, ahead, &ignored)) {
        deliver_all(ahead, visitor);
        pthread_join(thread, NULL);
    } else {
        ahead->is_stopped = !source_read_all(sources, visitor);
    }
    bool is_whole = !ahead->is_stopped;
    read_ahead_free(ahead);
    return is_whole;
}
