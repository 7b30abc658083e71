#include "import/conveyor.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/thread.h"

/* A tray at a time, since waking a thread costs as much as parsing a game does. */
enum { TRAYS = 8, TRAY_ITEMS = 64 };

typedef enum { ITEM_GAME, ITEM_TABLE, ITEM_FAULT, ITEM_END } ItemKind;

typedef struct {
    ItemKind kind;
    char *path;
    int line;
    Error fault;
    Arrival arrival; /* a table is its context */
} Item;

typedef struct {
    char *const *paths;
    const Store *store;
    const Receiver *receiver;
    sem_t free_trays, full_trays;
    atomic_bool is_stopped;
    int next; /* the item to fill */
    Item items[TRAYS * TRAY_ITEMS];
} Conveyor;

static void take_tray(sem_t *trays) {
    while (sem_wait(trays) != 0)
        continue; /* a signal came */
}

static void empty(Item *item) {
    free(item->path);
    arrival_free(&item->arrival);
    arrival_init(&item->arrival);
}

/* Used items are emptied here, as memory is cheapest to free on the thread that took it. */
static Item *begin_item(Conveyor *conveyor, ItemKind kind, Origin origin) {
    if (conveyor->next % TRAY_ITEMS == 0)
        take_tray(&conveyor->free_trays);
    Item *item = &conveyor->items[conveyor->next];
    empty(item);
    item->kind = kind;
    item->path = mem_text(origin.path);
    item->line = origin.line;
    return item;
}

static bool end_item(Conveyor *conveyor) {
    conveyor->next = (conveyor->next + 1) % COUNT_OF(conveyor->items);
    if (conveyor->next % TRAY_ITEMS == 0)
        sem_post(&conveyor->full_trays);
    return !conveyor->is_stopped;
}

static bool load_game(void *context, Arrival *arrival, Origin origin) {
    Conveyor *conveyor = context;
    int waiting = 0;
    sem_getvalue(&conveyor->full_trays, &waiting);
    if (waiting > 0 && conveyor->receiver->prepare) /* the other thread is behind */
        conveyor->receiver->prepare(conveyor->receiver->context, arrival);
    arrival_move(&begin_item(conveyor, ITEM_GAME, origin)->arrival, arrival);
    return end_item(context);
}

static bool load_table(void *context, Context *table, Origin origin) {
    begin_item(context, ITEM_TABLE, origin)->arrival.context = *table;
    *table = (Context){0};
    return end_item(context);
}

static void load_fault(void *context, const Error *fault) {
    begin_item(context, ITEM_FAULT, (Origin){0})->fault = *fault;
    end_item(context);
}

static void *load_all(void *context) {
    Conveyor *conveyor = context;
    source_read_paths(conveyor->paths, conveyor->store,
                      &(Receiver){load_game, load_table, load_fault, .context = conveyor});
    begin_item(conveyor, ITEM_END, (Origin){0});
    sem_post(&conveyor->full_trays);
    return NULL;
}

static bool deliver(Item *item, const Receiver *receiver) {
    Origin origin = {item->path, item->line};
    if (item->kind == ITEM_GAME)
        return receiver->game(receiver->context, &item->arrival, origin);
    if (item->kind == ITEM_TABLE)
        return receiver->table(receiver->context, &item->arrival.context, origin);
    receiver->bad(receiver->context, &item->fault);
    return true;
}

/* Once stopped it still takes the trays, so that the reading thread can come to its end. */
static void unload_all(Conveyor *conveyor, const Receiver *receiver) {
    for (int i = 0;; i = (i + 1) % COUNT_OF(conveyor->items)) {
        if (i % TRAY_ITEMS == 0)
            take_tray(&conveyor->full_trays);
        if (conveyor->items[i].kind == ITEM_END)
            return;
        if (!conveyor->is_stopped && !deliver(&conveyor->items[i], receiver))
            conveyor->is_stopped = true;
        if ((i + 1) % TRAY_ITEMS == 0)
            sem_post(&conveyor->free_trays);
    }
}

static Conveyor *conveyor_new(char *const *paths, const Store *store) {
    Conveyor *conveyor = mem_new(1, sizeof *conveyor);
    conveyor->paths = paths;
    conveyor->store = store;
    sem_init(&conveyor->free_trays, 0, TRAYS);
    sem_init(&conveyor->full_trays, 0, 0);
    return conveyor;
}

static void conveyor_free(Conveyor *conveyor) {
    for (int i = 0; i < COUNT_OF(conveyor->items); i++)
        empty(&conveyor->items[i]);
    sem_destroy(&conveyor->free_trays);
    sem_destroy(&conveyor->full_trays);
    free(conveyor);
}

bool conveyor_read_paths(char *const *paths, const Store *store, const Receiver *receiver) {
    Conveyor *conveyor = conveyor_new(paths, store);
    conveyor->receiver = receiver;
    pthread_t thread;
    Error ignored;
    if (thread_start(&thread, "import", load_all, conveyor, &ignored)) {
        unload_all(conveyor, receiver);
        pthread_join(thread, NULL);
    } else {
        conveyor->is_stopped = !source_read_paths(paths, store, receiver);
    }
    bool is_whole = !conveyor->is_stopped;
    conveyor_free(conveyor);
    return is_whole;
}
