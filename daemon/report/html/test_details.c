/* A test's LLR as a line between its bounds, and its results by opening. */
#include "report/test_details.h"

#include <math.h>

#include "report/html/page.h"

/* The last step passes a bound, and the chart has room for it. */
static double y_of(const Duel *duel, double llr) {
    double high = fmax(duel->upper, duel->llr), low = fmin(duel->lower, duel->llr);
    return 100 * (high - llr) / (high - low);
}

static void add_level(const Page *page, double llr, const char *hypothesis) {
    double y = y_of(page->report->duel, llr);
    page_add_level(page, y, phrase_format(hypothesis ? "%.2f" : "%.0f", llr).text);
    if (hypothesis)
        page_add(page, "<text x=\"4\" y=\"%.1f%%\" dy=\"%d\">%s</text>", y, llr > 0 ? 15 : -6,
                 hypothesis);
}

static void add_chart(const Page *page, const TestDetails *details) {
    const Duel *duel = page->report->duel;
    const LlrPoint *last = &details->points[details->point_count - 1];
    page_say(page, "<div class=\"chart\"><svg role=\"img\" aria-label=\"", "\">",
             "report-llr-chart", ARG_TEXT("llr", phrase_format("%.2f", last->llr).text),
             ARG_NUMBER("games", last->games));
    add_level(page, duel->upper, verdict_name(VERDICT_H1));
    add_level(page, 0, NULL);
    add_level(page, duel->lower, verdict_name(VERDICT_H0));
    page_add_tick(page, 0, "start", "0");
    page_add_tick(page, 100, "end", phrase_games(page->language, last->games).text);
    page_add(page,
             "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\"><polyline points=\"0,%.1f",
             y_of(duel, 0));
    for (const LlrPoint *point = details->points; point <= last; point++)
        page_add(page, " %.1f,%.1f", 100.0 * point->games / last->games, y_of(duel, point->llr));
    page_add(page, "\"/></svg><circle cx=\"100%%\" cy=\"%.1f%%\" r=\"4\"/></svg></div>\n",
             y_of(duel, last->llr));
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
