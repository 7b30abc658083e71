#include "store/links.h"

#include <stdlib.h>

#include "store/sql.h"

bool store_each_link_owner(Store *store, TournamentId id, int entry, LinkOwnerVisitor *visit,
                           void *context, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT coalesce(t.link_seed, t.seed), coalesce(t.link_name, t.name),"
                  " e.name, coalesce(e.link_name, e.name),"
                  " coalesce(link_position, position) - 1 AS number, link_generation,"
                  " p.id, p.link_salt, NOT EXISTS (SELECT 1 FROM entry WHERE player_id = p.id"
                  " AND tournament_id < t.id), e.kind = 'engine'"
                  " FROM tournament t JOIN entry e ON e.tournament_id = t.id"
                  " LEFT JOIN player p ON p.id = e.player_id"
                  " WHERE t.id = ?1 AND (?2 < 0 OR number = ?2)"
                  " AND (e.kind <> 'engine' OR " ENTRY_IS_AUTHOR ")"
                  " ORDER BY position",
                  VALUES(sql_number(id), sql_number(entry)), error);
    while (query_next(&query)) {
        LinkOwner owner = {.id = id};
        owner.seed = strtoull(query_text(&query), NULL, 10);
        owner.tournament = query_text(&query);
        owner.shown_name = query_text(&query);
        owner.player = query_text(&query);
        owner.entry = query_int(&query);
        owner.generation = query_int(&query);
        owner.member.id = query_number(&query);
        owner.member.salt = query_int(&query);
        owner.is_new = query_int(&query);
        owner.is_author = query_int(&query);
        visit(context, &owner);
    }
    return query_end(&query);
}

/* With the moment of its making, a key that outlives its database opens nothing in the next one. */
bool store_load_sign_up_code(Store *store, TournamentId id, LinkCode *code, Error *error) {
    Query query = sql_query(store,
                            "SELECT (created_at / 1000 + (sign_up_generation << 20)) & 0x7fffffff"
                            " FROM tournament WHERE id = ?",
                            VALUES(sql_number(id)), error);
    *code = query_next(&query) ? (LinkCode){id, query_int(&query)} : (LinkCode){0};
    return query_end(&query);
}

bool store_renew_sign_up_code(Store *store, TournamentId id, Error *error) {
    return sql_run(store,
                   "UPDATE tournament SET sign_up_generation = sign_up_generation + 1 WHERE id = ?",
                   VALUES(sql_number(id)), error);
}

bool store_load_key_history(Store *store, const char *mark, KeyHistory *history, Error *error) {
    Query query = sql_query(store,
                            "SELECT ? IN link_key, EXISTS (SELECT 1 FROM link_key),"
                            " EXISTS (SELECT 1 FROM tournament WHERE served_from IS NOT NULL)",
                            VALUES(sql_text(mark)), error);
    *history = (KeyHistory){0};
    if (query_next(&query)) {
        history->is_known = query_int(&query);
        history->has_marks = query_int(&query);
        history->was_served = query_int(&query);
    }
    return query_end(&query);
}

bool store_add_key_mark(Store *store, const char *mark, Error *error) {
    return sql_run(store, "INSERT OR IGNORE INTO link_key VALUES (?)", VALUES(sql_text(mark)),
                   error);
}

bool store_keep_links(Store *store, TournamentId id, Error *error) {
    return sql_run(store,
                   "UPDATE tournament SET link_name = name, link_seed = seed"
                   " WHERE id = ? AND link_name IS NULL",
                   VALUES(sql_number(id)), error);
}
