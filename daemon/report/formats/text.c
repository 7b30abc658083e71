/* The report for a terminal: a title, the standings, the matches, then the duel. */
#include <string.h>

#include "base/text.h"

#include "report/categories.h"
#include "report/event_details.h"
#include "report/ladder.h"
#include "report/phrases.h"
#include "report/tables.h"
#include "report/teams.h"
#include "report/test_details.h"

/* More would scroll the standings off the screen. */
enum { MOST_MATCHES_LISTED = 50 };

static void write_title(const Report *report, FILE *out) {
    Buffer name = {0};
    text_add_printable(&name, report->tournament->name, strlen(report->tournament->name));
    buffer_format(&name, ": %s", phrase_summary(report).text);
    event_details_describe(report, &name);
    fprintf(out, "%s\n", name.data);
    buffer_free(&name);
}

static void write_section(Grid grid, FILE *out) {
    if (grid_has_rows(&grid)) {
        fputc('\n', out);
        grid_write(&grid, out);
    }
    grid_free(&grid);
}

static void write_standings(const Report *report, FILE *out) {
    for (int group = report_first_group(report); group <= report_last_group(report); group++) {
        Report part = report_of_group(report, group);
        if (group)
            fprintf(out, "\n%s\n", phrase_group(report->language, group).text);
        write_section(table_of_standings(&part), out);
    }
}

static void write_ranking(const Report *report, FILE *out) {
    Buffer text = {0};
    phrase_add_ranking(report, false, &text);
    if (text.length)
        fprintf(out, "\n%s", text.data);
    buffer_free(&text);
}

static void write_tables(const Printout *printout, bool heads_first, FILE *out) {
    for (int i = 0; i < printout->table_count; i++) {
        const PrintoutTable *table = &printout->tables[i];
        if (grid_has_rows(&table->grid)) {
            fprintf(out, (i || heads_first) && *table->heading ? "\n%s\n\n" : "\n", table->heading);
            grid_write(&table->grid, out);
        }
        if (table->note)
            fprintf(out, "\n%s", table->note);
    }
}

static void write_categories(const Report *report, FILE *out) {
    Printout printout = printout_new(report->language, "", NULL);
    categories_add_tables(report, &printout);
    write_tables(&printout, true, out);
    printout_free(&printout);
}

static void write_teams(const Report *report, FILE *out) {
    Printout printout = printout_new(report->language, "", NULL);
    tables_add_teams(&printout, report, true);
    write_tables(&printout, false, out);
    if (report->teams)
        fprintf(out, "\n%s\n", phrase_say(report->language, "report-players").text);
    printout_free(&printout);
}

static void write_versions(const Report *report, FILE *out) {
    Grid grid = table_of_versions(report);
    if (grid_has_rows(&grid))
        fprintf(out, "\n%s\n", phrase_say(report->language, "report-earlier-versions").text);
    write_section(grid, out);
}

static void write_test_details(const Report *report, FILE *out) {
    Printout printout = printout_new(report->language, "", NULL);
    test_details_add_llr(report, false, &printout);
    test_details_add_openings(report, false, &printout);
    write_tables(&printout, true, out);
    printout_free(&printout);
}

void report_render_text(const Report *report, FILE *out) {
    write_title(report, out);
    write_teams(report, out);
    write_standings(report, out);
    write_ranking(report, out);
    write_categories(report, out);
    write_versions(report, out);
    if (report->facts->match_count <= MOST_MATCHES_LISTED)
        write_section(table_of_matches(report), out);
    else
        fprintf(out, "\n%s\n",
                phrase_say(report->language, "report-matches-elsewhere",
                           ARG_NUMBER("matches", report->facts->match_count))
                    .text);
    write_test_details(report, out);
    write_section(table_of_duel(report), out);
}

void printout_render_text(const Printout *printout, FILE *out) {
    fprintf(out, printout->summary ? "%s: %s\n" : "%s\n", printout->title, printout->summary);
    write_tables(printout, false, out);
}
