/* The Elo plot. Each row is a small SVG placed in percentages, so it fits any width while its text
 * keeps its size. */
#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "report/html/chart.h"

enum { MOST_STEPS = 4 };

static ChartAxis axis_for(const Standing *rows, int count) {
    double low = rows->elo - 1, high = rows->elo + 1;
    for (int i = 0; i < count && rows[i].rated; i++) {
        low = fmin(low, rows[i].elo - rows[i].elo_margin);
        high = fmax(high, rows[i].elo + rows[i].elo_margin);
    }
    return chart_axis(low, high, MOST_STEPS);
}

static void add_axis(const Page *page, ChartAxis axis) {
    page_say(page, "<thead><tr><th scope=\"col\" class=\"name\">", "</th>", "report-name");
    page_add(page, "<td><svg class=\"range\" aria-hidden=\"true\">");
    for (int i = 0; i <= axis.steps; i++)
        page_add(page, "<text x=\"%.1f%%\" y=\"70%%\">%.0f</text>", 100.0 * i / axis.steps,
                 axis.low + i * axis.step);
    page_add(page, "</svg></td><th scope=\"col\">BayesElo</th></tr></thead>\n");
}

static void add_row(const Page *page, ChartAxis axis, const Standing *row) {
    page_add(page,
             "<tr><th scope=\"row\" class=\"name\">%s</th>"
             "<td><svg class=\"range\" aria-hidden=\"true\">",
             page->names[row->entry]);
    for (int i = 0; i <= axis.steps; i++)
        page_add(page, "<line x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"100%%\"/>", 100.0 * i / axis.steps,
                 100.0 * i / axis.steps);
    page_add(page,
             "<line class=\"span\" x1=\"%.1f%%\" x2=\"%.1f%%\" y1=\"50%%\" y2=\"50%%\"/>"
             "<circle cx=\"%.1f%%\" cy=\"50%%\" r=\"4.5\"/></svg></td>"
             "<td>%.0f <span class=\"soft\">± %.0f</span>",
             chart_axis_percent(axis, row->elo - row->elo_margin),
             chart_axis_percent(axis, row->elo + row->elo_margin),
             chart_axis_percent(axis, row->elo), round(row->elo), round(row->elo_margin));
    if (row->forfeits)
        page_add(page, "<br><span class=\"soft\">%s</span>",
                 phrase_forfeits(page->language, row->forfeits).text);
    page_add(page, "</td></tr>\n");
}

static int strongest_first(const void *first, const void *second) {
    const Standing *a = first;
    const Standing *b = second;
    if (a->rated != b->rated)
        return b->rated - a->rated;
    return a->elo != b->elo ? (a->elo < b->elo) - (a->elo > b->elo) : a->entry - b->entry;
}

void page_add_ratings(const Page *page) {
    int count = page->facts->entry_count;
    Standing *rows = mem_copy(page->report->standings, (size_t)count * sizeof *rows);
    qsort(rows, (size_t)count, sizeof *rows, strongest_first);
    if (rows->rated && report_shows_elo(page->report)) {
        ChartAxis axis = axis_for(rows, count);
        page_open_section(page, "ratings", "report-ratings");
        page_add(page, "<table class=\"plot\">");
        add_axis(page, axis);
        for (int i = 0; i < count && rows[i].rated; i++)
            add_row(page, axis, &rows[i]);
        page_add(page, "</table>");
        page_close_section(page, "report-ratings-note");
    }
    free(rows);
}
