#include "store/names.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "config/option/name_list.h"
#include "store/field.h"
#include "store/sql.h"
#include "store/undo.h"

bool store_find_player(Store *store, const char *name, TournamentId *id, char **entry_name,
                       Error *error) {
    Query query = sql_query(store,
                            "SELECT max(tournament_id), name FROM entry WHERE name = ?1"
                            " OR player_id IN (SELECT id FROM players WHERE name = ?1)"
                            " GROUP BY coalesce(player_id, -tournament_id) LIMIT 2",
                            VALUES(sql_text(name)), error);
    bool is_found = query_next(&query);
    *id = is_found ? query_number(&query) : 0;
    *entry_name = is_found ? mem_text(query_text(&query)) : NULL;
    bool has_namesake = is_found && query_next(&query);
    return query_end(&query) &&
           (is_found ||
            error_set(error, ERROR_NOT_FOUND, "no-such-player", ARG_TEXT("player", name))) &&
           (!has_namesake ||
            error_set(error, ERROR_REFUSED, "several-of-that-name", ARG_TEXT("player", name)));
}

static bool replace_in_lists(Store *store, TournamentId id, const char *select, const char *update,
                             const json_t *new_names, Error *error) {
    Settings lists = {0};
    Query query = sql_query(store, select, VALUES(sql_number(id)), error);
    while (query_next(&query)) {
        const char *player = query_text(&query);
        settings_add(&lists, player, "avoid", query_text(&query));
    }
    bool done = query_end(&query);
    for (int i = 0; done && i < lists.count; i++) {
        char *list = name_list_replace(lists.items[i].value, new_names);
        done =
            sql_run(store, update,
                    VALUES(sql_text(list), sql_number(id), sql_text(lists.items[i].player)), error);
        free(list);
    }
    settings_free(&lists);
    return done;
}

#define OF_AVOID " WHERE tournament_id = ? AND key = 'avoid' AND value <> 'none'"
#define OF_PLAYER " WHERE tournament_id = ?1 AND player = ?2"

/* `name` is null for an entry that is removed. Only a name that came from a file is kept. */
static bool keep_former_name(Store *store, TournamentId id, const char *old, const char *name,
                             Error *error) {
    const Value *change = VALUES(sql_number(id), sql_text(old), sql_text(name));
    json_t *new_names = json_pack("{ss?}", old, name);
    bool done =
        sql_run(store,
                "INSERT OR IGNORE INTO former_entry SELECT ?1, ?2, ?3 WHERE NOT EXISTS"
                " (SELECT 1 FROM former_entry WHERE tournament_id = ?1 AND new_name = ?2)"
                " AND ((SELECT imported FROM tournament WHERE id = ?1)"
                " OR EXISTS (SELECT 1 FROM setting" OF_PLAYER " AND key = 'kind')"
                " AND NOT EXISTS (SELECT 1 FROM file_setting" OF_PLAYER " AND key = 'kind'))",
                change, error) &&
        sql_run(store,
                "UPDATE former_entry SET new_name = ?3 WHERE tournament_id = ?1 AND new_name = ?2",
                change, error) &&
        replace_in_lists(store, id, "SELECT player, value FROM setting" OF_AVOID,
                         "UPDATE setting SET value = ?" OF_AVOID " AND player = ?", new_names,
                         error) &&
        replace_in_lists(store, id, "SELECT player, value FROM file_setting" OF_AVOID,
                         "UPDATE file_setting SET value = ?" OF_AVOID " AND player = ?", new_names,
                         error);
    json_decref(new_names);
    return done;
}

static bool check_name_is_free(Store *store, TournamentId id, int entry, const char *name,
                               Error *error) {
    int other = NO_ENTRY;
    StoredTournament stored;
    if (!store_find_entry_alike(store, id, name, &other, error))
        return false;
    if (other == NO_ENTRY || other == entry)
        return true;
    if (store_load_rules(store, id, &stored, error))
        error_set(error, ERROR_REFUSED, "name-is-entered", ARG_TEXT("player", name),
                  ARG_TEXT("tournament", stored.name));
    stored_tournament_free(&stored);
    return false;
}

static bool rename_entry(Store *store, TournamentId id, int index, const char *name, Error *error) {
    Entry entry = {0};
    bool done = check_name_is_free(store, id, index, name, error) &&
                store_load_entry(store, id, index, &entry, error);
    const Value *change = VALUES(sql_number(id), sql_text(entry.name), sql_text(name));
    done = done && keep_former_name(store, id, entry.name, name, error) &&
           sql_run(store, "UPDATE setting SET player = ?3" OF_PLAYER, change, error) &&
           sql_run(store, "UPDATE file_setting SET player = ?3" OF_PLAYER, change, error) &&
           sql_run(store,
                   "UPDATE entry SET name = ?3, link_name = coalesce(link_name, name)"
                   " WHERE tournament_id = ?1 AND name = ?2",
                   change, error);
    entry_free(&entry);
    return done;
}

bool store_hand_over_entry(Store *store, TournamentId id, int entry, const char *name,
                           Error *error) {
    const Value *which = VALUES(sql_number(id), sql_number(entry + 1), sql_text(name));
    bool keeps_name = false;
    return sql_run(store,
                   "UPDATE entry SET player_id = NULL WHERE tournament_id = ? AND position = ?",
                   VALUES(sql_number(id), sql_number(entry + 1)), error) &&
           sql_get_bool(store,
                        "SELECT 1 FROM entry WHERE tournament_id = ? AND position = ? AND name = ?",
                        which, &keeps_name, error) &&
           (keeps_name || rename_entry(store, id, entry, name, error));
}

static bool rename_in_register(Store *store, int64_t player, const char *name, Error *error) {
    return sql_run(store,
                   "INSERT OR IGNORE INTO former_name SELECT name, id FROM player WHERE id = ?1"
                   " UNION SELECT name, player_id FROM entry WHERE player_id = ?1",
                   VALUES(sql_number(player)), error) &&
           sql_run(store, "UPDATE player SET name = ? WHERE id = ?",
                   VALUES(sql_text(name), sql_number(player)), error);
}

bool store_rename_player(Store *store, TournamentId id, int entry, const char *name,
                         Numbers *tournaments, Error *error) {
    const Value *which = VALUES(sql_number(id), sql_number(entry + 1));
    int64_t player = 0;
    if (!sql_get(store, "SELECT player_id FROM entry WHERE tournament_id = ? AND position = ?",
                 which, &player, error))
        return false;
    Numbers entries = {0};
    Query query = sql_query(store,
                            "SELECT tournament_id, position - 1 FROM entry WHERE player_id = ?"
                            " UNION SELECT ?, ?",
                            VALUES(sql_number(player), sql_number(id), sql_number(entry)), error);
    while (query_next(&query)) {
        numbers_add(tournaments, query_int(&query));
        numbers_add(&entries, query_int(&query));
    }
    bool done = query_end(&query) && rename_in_register(store, player, name, error);
    for (int i = 0; done && i < entries.count; i++)
        done = rename_entry(store, tournaments->items[i], entries.items[i], name, error);
    numbers_free(&entries);
    return done;
}

bool store_remove_entry(Store *store, TournamentId id, int entry, const char *name, Error *error) {
    const Value *which = VALUES(sql_number(id), sql_number(entry + 1));
    const Value *whose = VALUES(sql_number(id), sql_text(name));
    return store_release_entry(store, id, entry, error) &&
           keep_former_name(store, id, name, NULL, error) &&
           sql_run(store, "DELETE FROM setting" OF_PLAYER, whose, error) &&
           sql_run(store, "DELETE FROM file_setting" OF_PLAYER, whose, error) &&
           sql_run(store, "DELETE FROM forbidden_pair WHERE tournament_id = ? AND other = ?", which,
                   error) &&
           sql_run(store, "DELETE FROM entry WHERE tournament_id = ? AND position = ?", which,
                   error) &&
           store_close_gap(store, id, entry, error);
}

bool store_load_former_entries(Store *store, TournamentId id, json_t *new_names, Error *error) {
    Query query =
        sql_query(store, "SELECT name, new_name FROM former_entry WHERE tournament_id = ?",
                  VALUES(sql_number(id)), error);
    while (query_next(&query)) {
        const char *name = query_text(&query);
        json_object_set_new(new_names, name, json_pack("s?", query_text(&query)));
    }
    return query_end(&query);
}

bool store_add_former_entries(Store *store, TournamentId id, json_t *new_names, Error *error) {
    const char *name;
    json_t *new_name;
    json_object_foreach(new_names, name, new_name) {
        if (!sql_run(store, "INSERT OR IGNORE INTO former_entry VALUES (?, ?, ?)",
                     VALUES(sql_number(id), sql_text(name), sql_text(json_string_value(new_name))),
                     error))
            return false;
    }
    return true;
}

bool store_forget_former_entry(Store *store, TournamentId id, const char *name, Error *error) {
    return sql_run(store, "DELETE FROM former_entry WHERE tournament_id = ? AND name = ?",
                   VALUES(sql_number(id), sql_text(name)), error);
}

bool store_find_former_entry(Store *store, TournamentId id, const char *name, int *entry,
                             Error *error) {
    return sql_get_index(store,
                         "SELECT position FROM former_entry f JOIN entry e USING (tournament_id)"
                         " WHERE tournament_id = ? AND f.name = ? AND e.name = f.new_name",
                         VALUES(sql_number(id), sql_text(name)), entry, error);
}
