/* The front page: the latest events, and beside them the top of each rating list and of the season.
 */
#include "site/html/page.h"

enum { EVENTS_SHOWN = 10, BEST_OF_FIRST_LIST = 10, BEST_OF_OTHERS = 5 };

static void add_years(const SitePage *page) {
    const Numbers *years = &page->site->years;
    int dated = years->count - numbers_contain(years, 0);
    if (dated > 1)
        page_add_fact(&page->html, "site-years",
                      phrase_format("%d–%d", years->items[dated - 1], years->items[0]).text);
}

static void add_header(const SitePage *page) {
    const Page *html = &page->html;
    const Site *site = page->site;
    page_add(html, "<header><h1>");
    site_add_title(page);
    page_add(html, "</h1><dl class=\"facts\">");
    page_add_fact(html, "site-events", phrase_format("%d", site->listed_count).text);
    page_add_fact(html, "report-players", phrase_format("%d", site->directory.player_count).text);
    if (site->season_count)
        page_add_fact(html, "site-seasons", phrase_format("%d", site->season_count).text);
    add_years(page);
    page_add(html, "</dl></header>\n");
}

static bool add_latest(const SitePage *page, Error *error) {
    int count = page->site->listed_count;
    page_open_section(&page->html, "events", "site-latest-events");
    if (!site_add_event_list(page, 0, count < EVENTS_SHOWN ? count : EVENTS_SHOWN, error))
        return false;
    if (count > EVENTS_SHOWN) {
        page_add(&page->html, "<p class=\"more\">");
        site_open_link(page, ADDRESS_EVENTS);
        page_say(&page->html, "", "</a></p>", "site-all-events");
    }
    page_add(&page->html, "</section>\n");
    return true;
}

static bool add_leaders(const SitePage *page, Error *error) {
    const Site *site = page->site;
    if (!site->season_count && !site->ratings->count)
        return true;
    page_add(&page->html, "<div class=\"leaders\">");
    if (site->season_count &&
        !site_add_season_leaders(page, site->seasons[0], BEST_OF_OTHERS, error))
        return false;
    for (int i = 0; i < site->ratings->count; i++)
        site_add_best_rated(page, &site->ratings->rules[i],
                            i ? BEST_OF_OTHERS : BEST_OF_FIRST_LIST);
    page_add(&page->html, "</div>");
    return true;
}

bool site_write_front(SitePage *page, Error *error) {
    const Page *html = &page->html;
    page_open(html, page->title ? page->title : phrase_say(html->language, "site-title").text);
    add_header(page);
    page_add(html, "<main class=\"front\">\n");
    if (!add_latest(page, error) || !add_leaders(page, error))
        return false;
    page_close(html);
    return true;
}
