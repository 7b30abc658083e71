#include "store/serving.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "store/sql.h"

bool store_set_serving(Store *store, TournamentId id, const char *folder, bool plays_on,
                       Error *error) {
    return sql_run(store, "UPDATE tournament SET served_from = ?, plays_on = ? WHERE id = ?",
                   VALUES(sql_text(folder), sql_number(plays_on), sql_number(id)), error);
}

bool store_list_served(Store *store, Served **items, int *count, Error *error) {
    Query query = sql_query(store,
                            "SELECT id, served_from, plays_on FROM tournament"
                            " WHERE served_from IS NOT NULL ORDER BY id",
                            NO_VALUES, error);
    while (query_next(&query)) {
        *items = mem_append(*items, *count, sizeof **items);
        Served *served = &(*items)[(*count)++];
        served->id = query_number(&query);
        served->folder = mem_text(query_text(&query));
        served->plays_on = query_int(&query);
        query.failed = !store_load_settings(store, served->id, &served->settings, error);
    }
    return query_end(&query);
}

void served_free(Served *served) {
    free(served->folder);
    settings_free(&served->settings);
}
