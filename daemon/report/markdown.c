/* The report as GitHub-flavoured Markdown. */
#include <string.h>

#include "base/text.h"
#include "report/phrases.h"
#include "report/tables.h"

/* Besides markup, it breaks up what would become a link, a mention, an emoji or a formula. */
static void write_escaped(const char *text, FILE *out) {
    for (const char *at = text; *at; at++) {
        bool ends_www = *at == '.' && at > text && strchr("wW", at[-1]);
        if (strchr("<>&", *at))
            fputs(*at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;", out);
        else
            fprintf(out, "%s%c", ends_www || strchr("\\`*_[]|~#!$@:", *at) ? "\\" : "", *at);
    }
}

static void write_row(const Grid *grid, int first_cell, FILE *out) {
    for (int i = 0; i < grid->column_count; i++) {
        fputs("| ", out);
        write_escaped(grid->cells[first_cell + i], out);
        fputc(' ', out);
    }
    fputs("|\n", out);
}

static void write_table(const char *heading, const Grid *grid, FILE *out) {
    fprintf(out, "\n## %s\n\n", heading);
    write_row(grid, 0, out);
    for (int i = 0; i < grid->column_count; i++)
        fputs(grid->alignments[i] == ALIGN_RIGHT ? "| --: " : "| :-- ", out);
    fputs("|\n", out);
    for (int i = grid->column_count; i < grid->cell_count; i += grid->column_count)
        write_row(grid, i, out);
}

static void write_section(const Report *report, const char *heading, Grid grid, FILE *out) {
    if (table_has_rows(&grid))
        write_table(phrase_say(report->language, heading).text, &grid, out);
    grid_free(&grid);
}

void report_render_markdown(const Report *report, FILE *out) {
    Buffer text = {0};
    text_add_printable(&text, report->tournament->name, strlen(report->tournament->name));
    fputs("# ", out);
    write_escaped(buffer_text(&text), out);
    fprintf(out, "\n\n%s\n", phrase_summary(report).text);

    write_section(report, "report-standings", table_of_standings(report), out);
    buffer_clear(&text);
    phrase_add_ranking(report, true, &text);
    if (text.length)
        fprintf(out, "\n%s", text.data);
    buffer_free(&text);

    write_section(report, "report-matches", table_of_matches(report), out);
    write_section(report, "report-head-to-head", table_of_duel(report), out);
}
