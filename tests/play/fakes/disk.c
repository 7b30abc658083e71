#include "fakes/disk.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "counts.h"

typedef struct {
    GameRecord *record; /* or null, for new matches */
    Tournament paired;
} Row;

struct Batch {
    int count;
    Row *rows;
    const Error *failure;
};

static void answer_row(Disk *disk, Row *row, const Error *failure) {
    if (row->record) {
        disk->games_answered++;
        disk->games_announced += !failure;
        scheduler_game_stored(disk->scheduler, row->record, NULL, failure);
        game_record_free(row->record);
        free(row->record);
    } else {
        if (!failure)
            event_add_matches(disk->event, &row->paired);
        tournament_free(&row->paired);
        if (failure)
            scheduler_stop(disk->scheduler, true, failure);
        scheduler_paired(disk->scheduler, failure);
    }
}

static void answer_batch(void *disk, void *content) {
    Batch *batch = content;
    for (int i = 0; i < batch->count; i++)
        answer_row(disk, &batch->rows[i], batch->failure);
    free(batch->rows);
    free(batch);
}

static void write_batch(StoredGames *durable, const Batch *batch) {
    counts[SEEN_GROUP_COMMIT] += batch->count > 1;
    for (const Row *row = batch->rows; row < batch->rows + batch->count; row++)
        if (row->record)
            stored_games_add_game(durable, row->record);
        else
            for (int i = durable->match_count; i < row->paired.match_count; i++)
                stored_games_add_match(durable, &row->paired.matches[i]);
}

static void commit(void *recipient, void *content) {
    static Error full; /* the answer comes later */
    error_set(&full, ERROR_SYSTEM, "as-written", ARG_TEXT("text", "the disk is full"));
    Disk *disk = recipient;
    Batch *batch = content;
    disk->batch = NULL;
    bool fails = !disk->has_failed && world_chance(disk->world, disk->failure_rate);
    /* A commit whose sync failed may have reached the disk all the same. */
    if (!disk->has_failed && (!fails || world_chance(disk->world, 300)))
        write_batch(disk->durable, batch);
    counts[SEEN_DISK_FAILURE] += fails;
    disk->has_failed |= fails;
    batch->failure = disk->has_failed ? &full : NULL;
    world_post(disk->world, &disk->channel, (Message){answer_batch, disk, batch});
}

static void add_row(Disk *disk, Row row) {
    if (!disk->batch) {
        disk->batch = mem_new(1, sizeof *disk->batch);
        world_after(disk->world, 1 << world_between(disk->world, 8, 18),
                    (Message){commit, disk, disk->batch});
    }
    Batch *batch = disk->batch;
    batch->rows = mem_append(batch->rows, batch->count, sizeof row);
    batch->rows[batch->count++] = row;
}

void disk_store_matches(Disk *disk, Tournament paired) {
    add_row(disk, (Row){.paired = paired});
}

void disk_store_game(Disk *disk, GameRecord *record) {
    disk->games_sent++;
    add_row(disk, (Row){.record = record});
}
