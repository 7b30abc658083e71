#include "report/report.h"

#include "report/html/page.h"
#include "report/ladder.h"
#include "report/phrases.h"
#include "report/tables.h"
#include "report/test_details.h"
#include "store/games/duel.h"
#include "store/games/repeated_games.h"
#include "words/words.h"

static const struct {
    void (*render)(const Report *report, FILE *out); /* null for its tables alone */
    bool shows_statistics, shows_games;
} formats[] = {
    [REPORT_TEXT] = {report_render_text, true, false},
    [REPORT_JSON] = {report_render_json, true, false},
    [REPORT_CSV] = {report_render_csv, false, false},
    [REPORT_MARKDOWN] = {NULL, true, false},
    [REPORT_HTML] = {report_render_html, true, true},
    [REPORT_XLSX] = {NULL, true, false},
};

typedef struct {
    StoredTournament tournament;
    bool has_duel;
    Duel duel;
    TestDetails test;
    int repeated_games;
    Archive archive;
    RatingChanges changes;
    LadderHistory ladder;
    int last_match;
} ReportData;

/* One match between two players. */
static bool is_duel(const Tournament *facts) {
    return !format_traits(facts->rules.format)->is_ladder && facts->entry_count == SIDES &&
           facts->match_count <= 1 &&
           (facts->match_count ? !match_is_bye(facts->matches)
                               : format_traits(facts->rules.format)->is_one_match);
}

static bool load_games(Store *store, ReportData *out, Error *error) {
    const Tournament *facts = &out->tournament.facts;
    out->has_duel = is_duel(facts);
    if (!out->has_duel)
        return store_count_repeats(store, out->tournament.id, facts, &out->repeated_games, error);
    bool loaded = store_load_duel(store, out->tournament.id, facts, &out->duel, error);
    out->repeated_games = out->duel.repeated_games;
    return loaded;
}

static bool load_statistics(Store *store, ReportData *out, Error *error) {
    return load_games(store, out, error) &&
           (!out->duel.is_test || test_details_load(store, &out->tournament, &out->test, error));
}

static bool load(Store *store, TournamentId id, ReportFormat format, ReportData *out,
                 Error *error) {
    if (!store_load_tournament(store, id, &out->tournament, error))
        return false;
    return ladder_history_load(store, &out->tournament, format == REPORT_JSON, &out->ladder,
                               error) &&
           (!formats[format].shows_statistics || load_statistics(store, out, error)) &&
           (!formats[format].shows_games ||
            archive_load(store, &out->tournament, &out->archive, error));
}

static bool load_changes(Store *store, ReportData *out, Error *error) {
    return !tournament_is_all_people(&out->tournament.facts) ||
           rating_changes_load(store, out->tournament.id, &out->changes, error);
}

static void snapshot_free(ReportData *snapshot) {
    rating_changes_free(&snapshot->changes);
    ladder_history_free(&snapshot->ladder);
    archive_free(&snapshot->archive);
    test_details_free(&snapshot->test);
    stored_tournament_free(&snapshot->tournament);
}

static Report report_from(const ReportData *snapshot, const char *language) {
    Report report =
        report_of(&snapshot->tournament, snapshot->has_duel ? &snapshot->duel : NULL, language);
    report.repeated_games = snapshot->repeated_games;
    report.rating_changes = rating_changes_of(&snapshot->changes, snapshot->tournament.id);
    report.test = snapshot->duel.is_test ? &snapshot->test : NULL;
    report.archive = &snapshot->archive;
    report.ladder = &snapshot->ladder;
    report.last_match = snapshot->last_match;
    return report;
}

static bool write_tables(const Report *report, ReportFormat format, FILE *out, Error *error) {
    Printout printout = tables_of_report(report);
    test_details_add_llr(report, format == REPORT_XLSX, &printout);
    test_details_add_openings(report, format == REPORT_XLSX, &printout);
    bool done = printout_write(&printout, format, out, error);
    printout_free(&printout);
    return done;
}

static bool render(const ReportData *snapshot, ReportFormat format, const char *language, FILE *out,
                   Error *error) {
    Report report = report_from(snapshot, language);
    if (formats[format].render)
        formats[format].render(&report, out);
    bool done = formats[format].render ? report_flush(out, error)
                                       : write_tables(&report, format, out, error);
    report_free(&report);
    return done;
}

static bool load_and_render(Store *store, TournamentId id, ReportFormat format,
                            const char *language, int last_match, FILE *out, Error *error) {
    if (!store_begin(store, error))
        return false;
    ReportData snapshot = {.last_match = last_match};
    bool done = load(store, id, format, &snapshot, error) &&
                load_changes(store, &snapshot, error) && store_commit(store, error);
    if (done)
        done = render(&snapshot, format, language, out, error);
    else
        store_rollback(store);
    snapshot_free(&snapshot);
    return done;
}

bool report_write(Store *store, TournamentId id, ReportFormat format, const char *language,
                  FILE *out, Error *error) {
    return load_and_render(store, id, format, language, 0, out, error);
}

bool report_write_until(Store *store, TournamentId id, int last_match, FILE *out, Error *error) {
    return load_and_render(store, id, REPORT_JSON, ENGLISH, last_match, out, error);
}

bool report_write_framed(Store *store, const StoredTournament *tournament,
                         const RatingChange *changes, const Page *outer, Error *error) {
    ReportData snapshot = {.tournament = *tournament}; /* borrowed */
    bool done = load_statistics(store, &snapshot, error) &&
                ladder_history_load(store, tournament, false, &snapshot.ladder, error) &&
                archive_load(store, tournament, &snapshot.archive, error);
    if (done) {
        Report report = report_from(&snapshot, outer->language);
        report.rating_changes = changes;
        page_add_report(&report, outer->frame, outer->out);
        report_free(&report);
    }
    ladder_history_free(&snapshot.ladder);
    archive_free(&snapshot.archive);
    test_details_free(&snapshot.test);
    return done;
}

bool report_add_warnings(Store *store, TournamentId id, const Duel *duel, const char *language,
                         Buffer *out, Error *error) {
    ReportData snapshot = {0};
    if (duel)
        snapshot =
            (ReportData){.has_duel = true, .duel = *duel, .repeated_games = duel->repeated_games};
    bool done = store_load_tournament(store, id, &snapshot.tournament, error) &&
                (duel || load_games(store, &snapshot, error));
    if (done) {
        Report report = report_from(&snapshot, language);
        phrase_add_warnings(&report, out);
        report_free(&report);
    }
    stored_tournament_free(&snapshot.tournament);
    return done;
}
