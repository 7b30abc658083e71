#include "report/report.h"

#include <errno.h>
#include <string.h>

#include "report/contents.h"
#include "store/duel.h"

const char *const report_format_names[] = {"text", "json", "csv", "markdown", "html", NULL};

static const struct {
    void (*render)(const Report *report, FILE *out);
    bool shows_duel, shows_games;
} formats[] = {
    [REPORT_TEXT] = {report_render_text, true, false},
    [REPORT_JSON] = {report_render_json, true, false},
    [REPORT_CSV] = {report_render_csv, false, false},
    [REPORT_MARKDOWN] = {report_render_markdown, true, false},
    [REPORT_HTML] = {report_render_html, true, true},
};

typedef struct {
    StoredTournament tournament;
    bool has_duel;
    Duel duel;
    Archive archive;
} Snapshot;

/* One match between two players. */
static bool is_duel(const Tournament *facts) {
    return facts->entry_count == SIDES && facts->match_count <= 1 &&
           (facts->match_count ? !match_is_bye(facts->matches)
                               : format_traits(facts->rules.format)->is_one_match);
}

static bool load(Store *store, TournamentId id, ReportFormat format, Snapshot *out, Error *error) {
    if (!store_load_tournament(store, id, &out->tournament, error))
        return false;
    const Tournament *facts = &out->tournament.facts;
    out->has_duel = formats[format].shows_duel && is_duel(facts);
    return (!out->has_duel || store_load_duel(store, id, facts, &out->duel, error)) &&
           (!formats[format].shows_games ||
            archive_load(store, &out->tournament, &out->archive, error));
}

static bool render(const Snapshot *snapshot, ReportFormat format, const char *language, FILE *out,
                   Error *error) {
    Report report =
        report_of(&snapshot->tournament, snapshot->has_duel ? &snapshot->duel : NULL, language);
    report.archive = &snapshot->archive;
    formats[format].render(&report, out);
    report_free(&report);
    return (fflush(out) == 0 && !ferror(out)) ||
           error_set(error, ERROR_SYSTEM, "report-not-written", ARG_TEXT("why", strerror(errno)));
}

bool report_write(Store *store, TournamentId id, ReportFormat format, const char *language,
                  FILE *out, Error *error) {
    if (!store_begin(store, error))
        return false;
    Snapshot snapshot = {0};
    bool done = load(store, id, format, &snapshot, error) && store_commit(store, error);
    if (done)
        done = render(&snapshot, format, language, out, error);
    else
        store_rollback(store);
    archive_free(&snapshot.archive);
    stored_tournament_free(&snapshot.tournament);
    return done;
}
