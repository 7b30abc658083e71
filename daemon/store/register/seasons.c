#include "store/register/seasons.h"

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "store/sql.h"

bool store_list_seasons(Store *store, char ***names, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT season FROM (SELECT season, tournament_id FROM tournament_seasons"
                  " UNION ALL SELECT name, NULL FROM season)"
                  " GROUP BY season ORDER BY max(tournament_id) DESC, season",
                  NO_VALUES, error);
    while (query_next(&query))
        texts_add(names, mem_text(query_text(&query)));
    return query_end(&query);
}

bool store_load_season_scoring(Store *store, const char *name, SeasonScoring *scoring,
                               Error *error) {
    Query query =
        sql_query(store,
                  "SELECT best, points FROM season LEFT JOIN season_bonus ON season = name"
                  " WHERE name = ? ORDER BY place LIMIT ?",
                  VALUES(sql_text(name), sql_number(SEASON_MAX_BONUSES)), error);
    *scoring = (SeasonScoring){0};
    while (query_next(&query)) {
        scoring->best = query_int(&query);
        if (!query_is_null(&query))
            scoring->bonus[scoring->bonus_count++] = query_real(&query);
    }
    return query_end(&query);
}

/* The default needs no row, so a name that was mistyped can be made to go away. */
bool store_save_season_scoring(Store *store, const char *name, const SeasonScoring *scoring,
                               Error *error) {
    bool done = sql_run(store, "DELETE FROM season WHERE name = ?", VALUES(sql_text(name)), error);
    if (done && (scoring->best || scoring->bonus_count))
        done = sql_run(store, "INSERT INTO season VALUES (?, nullif(?, 0))",
                       VALUES(sql_text(name), sql_number(scoring->best)), error);
    for (int i = 0; done && i < scoring->bonus_count; i++)
        done =
            sql_run(store, "INSERT INTO season_bonus VALUES (?, ?, ?)",
                    VALUES(sql_text(name), sql_number(i + 1), sql_real(scoring->bonus[i])), error);
    return done;
}

bool store_each_season_stage(Store *store, const char *name, SeasonStageVisitor *visit,
                             void *context, Error *error) {
    Query query = sql_query(
        store,
        "WITH RECURSIVE member AS MATERIALIZED (SELECT id, qualifier_id FROM tournament"
        "  JOIN tournament_seasons ON tournament_id = id WHERE season = ?),"
        " stage (id, event, depth, day) AS ("
        "  SELECT id, id, 0, (SELECT first_day FROM tournament_days WHERE tournament_id = id)"
        "  FROM member WHERE coalesce(qualifier_id, 0) NOT IN (SELECT id FROM member) UNION ALL"
        "  SELECT m.id, event, depth + 1, day FROM stage s JOIN member m ON m.qualifier_id = s.id)"
        " SELECT id, event, name, day, depth, state = 'finished' FROM stage"
        " JOIN tournament USING (id) ORDER BY day NULLS LAST, event, depth, id DESC",
        VALUES(sql_text(name)), error);
    while (query_next(&query)) {
        SeasonStage stage = {.id = query_number(&query)};
        stage.event = query_number(&query);
        stage.name = query_text(&query);
        stage.date = query_text(&query);
        stage.depth = query_int(&query);
        stage.is_finished = query_int(&query);
        visit(context, &stage);
    }
    return query_end(&query);
}

bool store_each_season_entrant(Store *store, const char *name, SeasonEntrantVisitor *visit,
                               void *context, Error *error) {
    Query query = sql_query(store,
                            "SELECT p.id, p.name, p.club, e.tournament_id, e.position - 1"
                            " FROM tournament_seasons s CROSS JOIN entry e USING (tournament_id)"
                            " CROSS JOIN players p ON p.id = e.player_id"
                            " WHERE s.season = ? ORDER BY p.name, p.id",
                            VALUES(sql_text(name)), error);
    while (query_next(&query)) {
        SeasonEntrant entrant = {.player = query_number(&query)};
        entrant.name = query_text(&query);
        entrant.club = query_text(&query);
        entrant.tournament = query_number(&query);
        entrant.entry = query_int(&query);
        visit(context, &entrant);
    }
    return query_end(&query);
}
