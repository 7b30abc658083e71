/* A single match: its head-to-head, and for a test its LLR over time and its results by opening. */
#include <math.h>

#include "report/html/chart.h"
#include "report/tables.h"
#include "report/test_details.h"

static void add_scoreline(const Page *page, const Match *match) {
    page_add(page, "<div class=\"scoreline\">");
    for (int side = 0; side < SIDES; side++)
        page_add(page, "<p class=\"%s\"><span>%s</span> <b>%s</b></p>", page_outcome(match, side),
                 page->names[match->entries[side]], page_score(match_points(match, side)).text);
    page_add(page, "</div>\n");
}

static void add_test_meter(const Page *page, const Duel *duel) {
    double share = (duel->llr - duel->lower) / (duel->upper - duel->lower);
    share = share > 1 ? 1 : share > 0 ? share : 0;
    page_add(page,
             "<div class=\"meter\" aria-hidden=\"true\">H0<svg class=\"range\">"
             "<line class=\"span\" x2=\"100%%\" y1=\"50%%\" y2=\"50%%\"/>"
             "<circle cx=\"%.1f%%\" cy=\"50%%\" r=\"7\"/></svg>H1</div>",
             100 * share);
}

static void add_figures(const Page *page, const Grid *grid) {
    page_add(page, "<dl class=\"facts figures\">");
    for (int i = grid->column_count; i < grid->cell_count; i += grid->column_count) {
        page_add(page, "<div><dt>%s</dt><dd>", grid->cells[i]);
        page_add_text(page, grid->cells[i + 1]);
        page_add(page, "</dd></div>");
    }
    page_add(page, "</dl>");
    if (page->report->duel->is_test)
        add_test_meter(page, page->report->duel);
    page_say(page, "<p class=\"note\">", "</p>", "report-duel-note");
}

void page_add_duel(const Page *page) {
    if (!page->report->duel || !page->facts->match_count)
        return;
    page_open_section(page, "duel", "report-head-to-head");
    add_scoreline(page, page->facts->matches);
    Grid grid = table_of_duel(page->report);
    if (grid_has_rows(&grid))
        add_figures(page, &grid);
    grid_free(&grid);
    page_add(page, "</section>\n");
}

static void add_chart(const Page *page, const TestDetails *details) {
    const Duel *duel = page->report->duel;
    LlrPoint last = details->points[details->point_count - 1];
    ChartPoint points[1 + MOST_LLR_POINTS] = {0};
    for (int i = 0; i < details->point_count; i++)
        points[1 + i] =
            (ChartPoint){100.0 * details->points[i].games / last.games, details->points[i].llr, 0};
    Phrase llr = phrase_format("%.2f", last.llr);
    Phrase description = phrase_say(page->language, "report-llr-chart", ARG_TEXT("llr", llr.text),
                                    ARG_NUMBER("games", last.games));
    /* The last step passes a bound, and the chart has room for it. */
    Chart chart = chart_open(page, fmin(duel->lower, duel->llr), fmax(duel->upper, duel->llr),
                             description.text);
    chart_add_level(&chart, duel->upper, phrase_format("%.2f", duel->upper).text,
                    verdict_name(VERDICT_H1));
    chart_add_level(&chart, 0, "0", NULL);
    chart_add_level(&chart, duel->lower, phrase_format("%.2f", duel->lower).text,
                    verdict_name(VERDICT_H0));
    chart_add_tick(&chart, 0, "start", "0");
    chart_add_tick(&chart, 100, "end", phrase_games(page->language, last.games).text);
    chart_add_curve(&chart, points, 1 + details->point_count);
    chart_add_dot(&chart, points[details->point_count], llr.text);
    chart_close(&chart);
}

void page_add_test_details(const Page *page) {
    const TestDetails *details = page->report->test;
    if (details && details->point_count) {
        page_open_section(page, "llr", "report-llr-over-time");
        add_chart(page, details);
        page_add(page, "</section>\n");
    }
    Printout printout = printout_new(page->language, "", NULL);
    test_details_add_openings(page->report, false, &printout);
    if (printout.table_count)
        page_add_table(page, printout.tables, "openings");
    printout_free(&printout);
}
