/* The report for a terminal: a title, the standings, the matches, then the duel. */
#include "base/text.h"

#include <string.h>

#include "report/phrases.h"
#include "report/tables.h"

/* More would scroll the standings off the screen. */
enum { MOST_MATCHES_LISTED = 50 };

static void write_title(const Report *report, FILE *out) {
    Buffer name = {0};
    text_add_printable(&name, report->tournament->name, strlen(report->tournament->name));
    fprintf(out, "%s: %s\n", buffer_text(&name), phrase_summary(report).text);
    buffer_free(&name);
}

static void write_section(Grid grid, FILE *out) {
    if (table_has_rows(&grid)) {
        fputc('\n', out);
        grid_write(&grid, out);
    }
    grid_free(&grid);
}

static void write_ranking(const Report *report, FILE *out) {
    Buffer text = {0};
    phrase_add_ranking(report, false, &text);
    if (text.length)
        fprintf(out, "\n%s", text.data);
    buffer_free(&text);
}

void report_render_text(const Report *report, FILE *out) {
    Headings headings;
    write_title(report, out);
    write_section(table_of_standings(report, &headings), out);
    write_ranking(report, out);
    if (report->facts->match_count <= MOST_MATCHES_LISTED)
        write_section(table_of_matches(report), out);
    else
        fprintf(out,
                "\nFor the %d matches, see `gomokud report --format html`, markdown or json.\n",
                report->facts->match_count);
    write_section(table_of_duel(report), out);
}
