/* The standings, and those by category. */
#include <string.h>

#include "report/categories.h"
#include "report/columns.h"
#include "report/html/page.h"

/* What a phone leaves out, to have room for the ratings. The crosstable tells the same. */
static bool is_minor(const Report *report, const Column *column) {
    ColumnKind kind = column->kind;
    return report->rating_changes && !report_ranks_by(report, column->criterion) &&
           (kind == COLUMN_GAME_POINTS || kind == COLUMN_WINS || kind == COLUMN_DRAWS ||
            kind == COLUMN_LOSSES);
}

static const char *class_of(const Page *page, const Column *column) {
    if (column->kind == COLUMN_RANK || column->kind == COLUMN_NAME)
        return column->key;
    if (column->is_text)
        return "text soft";
    if (page->report->ranking.count && (int)column->criterion == page->report->ranking.items[0])
        return "key";
    if (is_minor(page->report, column))
        return "minor";
    return column->kind == COLUMN_TIEBREAK || column->kind == COLUMN_ELO_MARGIN ? "soft" : "plain";
}

static void add_row(const Page *page, const Columns *columns, const Standing *row) {
    bool leads = (page->report->group ? row->group_rank : row->rank) == 1 && page->report->games;
    page_add(page, leads ? "<tr class=\"leader\">" : "<tr>");
    Buffer text = {0};
    for (const Column *column = columns->items; column < columns->items + columns->count;
         column++) {
        bool is_name = column->kind == COLUMN_NAME;
        buffer_clear(&text);
        column_describe(column, page->report, row, &text);
        page_add(page, "<%s class=\"%s\">", is_name ? "th scope=\"row\"" : "td",
                 class_of(page, column));
        if (is_name)
            page_add_name(page, row->entry);
        else
            page_add_text(page, buffer_text(&text));
        page_add(page, is_name ? "</th>" : "</td>");
    }
    page_add(page, "</tr>\n");
    buffer_free(&text);
}

static void add_standings(const Page *page) {
    Columns columns = standing_columns_shown(page->report);
    page_open_table(page, "standings", "report-standings");
    page_add(page, "<thead><tr>");
    for (const Column *column = columns.items; column < columns.items + columns.count; column++)
        page_add(page, "<th scope=\"col\" class=\"%s\">%s</th>", class_of(page, column),
                 column_heading(column, page->report).text);
    page_add(page, "</tr></thead>\n");
    for (int i = 0; i < page->rows.count; i++)
        add_row(page, &columns, &page->report->standings[page->rows.items[i]]);
    page_close_table(page);
}

void page_add_standings(const Page *page) {
    page_open_section(page, "standings", "report-standings");
    page_for_each_group(page, add_standings);
    Buffer ranking = {0};
    phrase_add_ranking(page->report, true, &ranking);
    page_add(page, "<p class=\"note\">");
    for (char *rest = ranking.data, *line; (line = strsep(&rest, "\n")) && *line;) {
        page_add_text(page, line);
        page_add(page, "\n");
    }
    page_add(page, "</p></section>\n");
    buffer_free(&ranking);
}

void page_add_categories(const Page *page) {
    Printout printout = printout_new(page->language, "", NULL);
    categories_add_tables(page->report, &printout);
    bool is_open = false;
    for (int i = 0; i < printout.table_count; i++) {
        if (!grid_has_rows(&printout.tables[i].grid))
            continue;
        if (!is_open)
            page_open_section(page, "categories", "common.categories");
        is_open = true;
        page_add(page, "<h3>");
        page_add_text(page, printout.tables[i].heading);
        page_add(page, "</h3>\n");
        page_add_grid(page, &printout.tables[i].grid, "common.categories");
    }
    if (is_open)
        page_add(page, "</section>\n");
    printout_free(&printout);
}
