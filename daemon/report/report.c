#include "report/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "report/contents.h"

const char *const report_format_names[] = {[REPORT_TEXT] = "text", [REPORT_JSON] = "json", NULL};

static void (*const renderers[])(const Report *, FILE *) = {
    [REPORT_TEXT] = report_render_text,
    [REPORT_JSON] = report_render_json,
};

const char *report_player(const Report *report, const Match *match, int side) {
    if (side == NO_SIDE || match->entries[side] == NO_ENTRY)
        return NULL;
    return report->tournament.facts.entries[match->entries[side]].name;
}

static bool read_snapshot(Store *store, TournamentId id, Report *report, Error *error) {
    if (!store_begin(store, error))
        return false;
    if (store_load_tournament(store, id, &report->tournament, error) && store_commit(store, error))
        return true;
    store_rollback(store);
    return false;
}

static void compute(Report *report) {
    const Tournament *facts = &report->tournament.facts;
    report->standings = standings_compute(facts);
    for (int i = 0; i < facts->match_count; i++)
        report->games += score_games(&facts->matches[i].score);
}

bool report_write(Store *store, TournamentId id, ReportFormat format, FILE *out, Error *error) {
    Report report = {0};
    bool done = read_snapshot(store, id, &report, error);
    if (done) {
        compute(&report);
        renderers[format](&report, out);
        if (fflush(out) != 0 || ferror(out))
            done = error_system(error, "cannot write the report: %s", strerror(errno));
    }
    free(report.standings);
    stored_tournament_free(&report.tournament);
    return done;
}
