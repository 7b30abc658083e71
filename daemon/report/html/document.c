/* The report as one HTML file: its outline. */
#include "report/html/page.h"

static void add_head(const Page *page) {
    page_add(page, "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<title>");
    page_add_text(page, page->report->tournament->name);
    page_add(page, "</title>\n");
    page_add_assets(page);
    page_add(page, "</head>\n");
}

static void add_pairings(const Page *page) {
    if (page->facts->rules.format == FORMAT_KNOCKOUT)
        page_add_bracket(page);
    else if (page->facts->rules.format == FORMAT_SWISS)
        page_add_rounds(page);
    else
        page_add_crosstable(page);
}

void report_render_html(const Report *report, FILE *out) {
    Page page = page_new(report, out);
    add_head(&page);
    page_add(&page, "<body>\n");
    page_add_header(&page);
    page_add(&page, "<main>\n");
    page_add_duel(&page);
    page_add_standings(&page);
    if (!report->duel && page.facts->match_count)
        add_pairings(&page);
    if (report->games) {
        page_add_ratings(&page);
        page_add_statistics(&page);
    }
    page_add_games(&page);
    page_add(&page, "</main>\n<footer>Reported by gomokud</footer></body></html>\n");
    page_free(&page);
}
