/* Tables as GitHub-flavoured Markdown. */
#include <string.h>

#include "report/printout.h"

/* Besides markup, it breaks up what would become a link, a mention, an emoji or a formula. */
static void write_escaped(const char *text, FILE *out) {
    for (const char *at = text; *at; at++) {
        bool ends_www = *at == '.' && at > text && strchr("wW", at[-1]);
        if (at[0] == ':' && at[1] == ' ')
            fputc(':', out);
        else if (strchr("<>&", *at))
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
    fputs("\n## ", out);
    write_escaped(heading, out);
    fputs("\n\n", out);
    write_row(grid, 0, out);
    for (int i = 0; i < grid->column_count; i++)
        fputs(grid->alignments[i] == ALIGN_RIGHT ? "| --: " : "| :-- ", out);
    fputs("|\n", out);
    for (int i = grid->column_count; i < grid->cell_count; i += grid->column_count)
        write_row(grid, i, out);
}

static void write_paragraph(const char *text, FILE *out) {
    fputc('\n', out);
    write_escaped(text, out);
}

void printout_render_markdown(const Printout *printout, FILE *out) {
    fputs("# ", out);
    write_escaped(printout->title, out);
    fputc('\n', out);
    if (printout->summary) {
        write_paragraph(printout->summary, out);
        fputc('\n', out);
    }
    for (int i = 0; i < printout->table_count; i++) {
        const PrintoutTable *table = &printout->tables[i];
        if (grid_has_rows(&table->grid))
            write_table(table->heading, &table->grid, out);
        if (table->note)
            write_paragraph(table->note, out);
    }
}
