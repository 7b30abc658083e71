/* The `players` command. */
#include "store/register/players.h"

#include "command/handlers.h"
#include "report/values.h"

/* Only one player is in memory at a time. */
typedef struct {
    FILE *out;
    int64_t id;
    json_t *player; /* null before the first */
} PlayerList;

static void write_player(PlayerList *list, const char *after) {
    if (!list->player)
        return;
    json_dumpf(list->player, list->out, 0);
    fputs(after, list->out);
    json_decref(list->player);
}

static void add_entry(void *context, const PlayerEntry *entry) {
    PlayerList *list = context;
    if (entry->id != list->id) {
        write_player(list, ", ");
        list->id = entry->id;
        list->player = json_pack("{so so so sb s[]}", "name", value_text(entry->name), "id",
                                 value_text(entry->member_id), "club", value_text(entry->club),
                                 "engine", entry->is_engine, "tournaments");
    }
    json_array_append_new(json_object_get(list->player, "tournaments"),
                          value_text(entry->tournament));
}

static bool write_players(Call *call, Store *store, FILE *out, Error *error) {
    (void)call;
    PlayerList list = {.out = out};
    fputs("{\"players\": [", out);
    bool done = store_each_player_entry(store, add_entry, &list, error);
    write_player(&list, "");
    fputs("]}\n", out);
    return done;
}

void handle_players(Call *call) {
    call_answer_from_store(call, write_players, true);
}
