/* A grid as a table, and a printout as sections of those. */
#include "report/html/page.h"

static const char *class_of(const Grid *grid, int column) {
    int name = 0;
    while (name < grid->column_count && grid->alignments[name] != ALIGN_LEFT)
        name++;
    if (column == grid->key_column)
        return "key";
    if (column <= name && name < grid->column_count)
        return column == name ? "name" : column ? "plain" : "rank";
    return grid->alignments[column] == ALIGN_LEFT ? "text" : "plain";
}

static void add_cell(const Page *page, const Grid *grid, int cell) {
    const char *class = class_of(grid, cell % grid->column_count);
    if (cell < grid->column_count)
        page_add(page, "<th scope=\"col\" class=\"%s\">", class);
    else if (strcmp(class, "name") == 0)
        page_add(page, "<th scope=\"row\" class=\"name\">");
    else
        page_add(page, strcmp(class, "plain") == 0 ? "<td>" : "<td class=\"%s\">", class);
    page_add_linked(page, grid->cells[cell], grid->links[cell]);
}

void page_add_grid(const Page *page, const Grid *grid, const char *label) {
    page_open_table(page, "standings", label);
    for (int i = 0; i < grid->cell_count; i++) {
        if (i % grid->column_count == 0)
            page_add(page, "%s<tr>", !i ? "<thead>" : i == grid->column_count ? "<tbody>" : "\n");
        add_cell(page, grid, i);
    }
    page_close_table(page);
}

static void add_between(const Page *page, const char *before, const char *text, const char *after) {
    if (!text || !*text)
        return;
    page_add(page, "%s", before);
    page_add_text(page, text);
    page_add(page, "%s", after);
}

static void add_note(const Page *page, const char *lines) {
    while (lines && *lines) {
        Buffer line = {0};
        buffer_add_bytes(&line, lines, strcspn(lines, "\n"));
        add_between(page, "<p class=\"note\">", line.data, "</p>\n");
        lines += line.length + 1;
        buffer_free(&line);
    }
}

void page_add_table(const Page *page, const PrintoutTable *table, const char *id) {
    if (!grid_has_rows(&table->grid) && !table->note)
        return;
    page_add(page, id ? "<section id=\"%s\">" : "<section>", id);
    if (grid_has_rows(&table->grid)) {
        add_between(page, "<h2>", table->heading, "</h2>\n");
        page_add_grid(page, &table->grid, "report-standings");
    }
    add_note(page, table->note);
    page_add(page, "</section>\n");
}

void page_add_printout(const Page *page, const Printout *printout) {
    page_open(page, printout->title);
    add_between(page, "<header><h1>", printout->title, "</h1>");
    add_between(page, "<p class=\"summary\">", printout->summary, "</p>");
    page_add(page, "</header>\n");
    page_open_main(page);
    for (int i = 0; i < printout->table_count; i++)
        page_add_table(page, &printout->tables[i], NULL);
    page_close(page);
}

void printout_render_html(const Printout *printout, FILE *out) {
    page_add_printout(&(Page){.language = printout->language, .out = out}, printout);
}
