#include "store/overview.h"

#include <string.h>

#include "store/sql.h"

#define SELECT_OVERVIEW                                                                      \
    "SELECT id, name, state, format, rule, size,"                                            \
    " (SELECT max(position) FROM entry WHERE tournament_id = tournament.id),"                \
    " (SELECT round FROM pairing WHERE tournament_id = tournament.id AND match < 1000000000" \
    "  ORDER BY match DESC LIMIT 1),"                                                        \
    " EXISTS (SELECT 1 FROM challenges WHERE tournament_id = tournament.id),"

static bool visit_rows(Query query, OverviewVisitor *visit, void *context) {
    /* A writer that was killed could not say that it had stopped. */
    bool is_played = database_lock_has_writer(query.store->lock);
    while (query_next(&query)) {
        Overview overview = {.id = query_number(&query)};
        overview.name = query_text(&query);
        overview.state = query_text(&query);
        if (!is_played && strcmp(overview.state, tournament_state_names[STATE_RUNNING]) == 0)
            overview.state = tournament_state_names[STATE_PAUSED];
        overview.format = query_text(&query);
        overview.rule = query_text(&query);
        overview.size = query_int(&query);
        overview.players = query_int(&query);
        overview.round = query_int(&query);
        overview.is_challenge = query_int(&query);
        overview.games = query_number(&query);
        visit(context, &overview);
    }
    return query_end(&query);
}

/* An entered score stands in place of its match's tally. Counted as a difference, that takes no
 * search for each of the other matches. */
bool store_each_overview(Store *store, OverviewVisitor *visit, void *context, Error *error) {
    Query query =
        sql_query(store,
                  SELECT_OVERVIEW
                  " (SELECT total(first_wins + second_wins + draws + double_forfeits) FROM tally"
                  "  WHERE tournament_id = tournament.id) +"
                  " (SELECT total(e.first_wins + e.second_wins + e.draws + e.double_forfeits"
                  "               - t.first_wins - t.second_wins - t.draws - t.double_forfeits)"
                  "  FROM entered_score e CROSS JOIN tally t USING (tournament_id, match)"
                  "  WHERE e.tournament_id = tournament.id)"
                  " FROM tournament ORDER BY id",
                  NO_VALUES, error);
    return visit_rows(query, visit, context);
}

bool store_each_served_finished(Store *store, OverviewVisitor *visit, void *context, Error *error) {
    Query query = sql_query(store,
                            SELECT_OVERVIEW
                            " 0 FROM tournament"
                            " WHERE state = 'finished' AND served_from IS NOT NULL ORDER BY id",
                            NO_VALUES, error);
    return visit_rows(query, visit, context);
}
