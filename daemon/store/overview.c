#include "store/overview.h"

#include "store/sql.h"

static Overview read_overview(Query *query) {
    Overview overview;
    overview.name = query_text(query);
    overview.state = query_text(query);
    overview.format = query_text(query);
    overview.rule = query_text(query);
    overview.size = query_int(query);
    overview.players = query_int(query);
    overview.games = query_number(query);
    return overview;
}

bool store_each_overview(Store *store, OverviewVisitor *visit, void *context, Error *error) {
    Query query = sql_query(
        store,
        "SELECT name, state, format, rule, size,"
        " (SELECT count(*) FROM entry WHERE tournament_id = tournament.id),"
        " (SELECT sum(coalesce(e.first_wins + e.second_wins + e.draws + e.double_forfeits,"
        "                      t.first_wins + t.second_wins + t.draws + t.double_forfeits))"
        "  FROM tally t LEFT JOIN entered_score e USING (tournament_id, match)"
        "  WHERE t.tournament_id = tournament.id)"
        " FROM tournament ORDER BY id",
        NO_VALUES, error);
    while (query_next(&query)) {
        Overview overview = read_overview(&query);
        visit(context, &overview);
    }
    return query_end(&query);
}
