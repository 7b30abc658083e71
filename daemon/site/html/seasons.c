/* A season's table, and its first rows for the front page. */
#include "report/season.h"
#include "site/html/page.h"

bool site_add_season_leaders(const SitePage *page, const char *name, int count, Error *error) {
    const Page *html = &page->html;
    Season season = {0};
    bool done = season_load(page->site->store, name, &season, error);
    page_say(html, "<section><h2>", "</h2><ol class=\"best\">\n", "site-in-season",
             ARG_TEXT("season", name));
    for (int i = 0; done && i < count && i < season.table.row_count; i++) {
        const SeasonPlayer *player = &season.players[season.table.rows[i].player];
        page_add(html, "<li><i>%d</i><span>", season.table.rows[i].rank);
        site_add_player(page, player->id, player->name);
        page_add(html, "</span><b>%s</b></li>\n", page_score(season.table.rows[i].points).text);
    }
    page_add(html, "</ol><p class=\"more\">");
    site_open_link(page, address_of_season(name).text);
    page_say(html, "", "</a></p></section>\n", "site-whole-table");
    season_free(&season);
    return done;
}

static void add_other_seasons(const void *context) {
    const SitePage *page = context;
    const Site *site = page->site;
    page_add(&page->html, "<p class=\"choices\">");
    for (int i = 0; i < site->season_count && site->season_count > 1; i++)
        site_add_choice(page, address_of_season(site->seasons[i]).text, site->seasons[i],
                        i == page->index);
    page_add(&page->html, "</p>\n");
}

bool site_write_season(SitePage *page, Error *error) {
    Season season = {0};
    bool done = season_load(page->site->store, page->site->seasons[page->index], &season, error);
    if (done) {
        Printout printout = season_printout(&season, page->html.language);
        page->frame.add_lead = add_other_seasons;
        page_add_printout(&page->html, &printout);
        printout_free(&printout);
    }
    season_free(&season);
    return done;
}
