/* A rule's rating list and a season's table, each with links to the others of its kind. */
#include "report/rating_list.h"
#include "report/season.h"
#include "site/html/page.h"

static void add_other_rules(const void *context) {
    const SitePage *page = context;
    const SiteRatings *ratings = page->site->ratings;
    page_add(&page->html, "<p class=\"choices\">");
    for (int i = 0; i < ratings->count && ratings->count > 1; i++)
        site_add_choice(page, address_of_ratings(ratings->rules[i].rule).text,
                        phrase_rule(page->html.language, ratings->rules[i].rule).text,
                        i == page->index);
    page_add(&page->html, "</p>\n");
}

bool site_write_ratings(SitePage *page, Error *error) {
    (void)error;
    Printout printout =
        rating_list_printout(&page->site->ratings->rules[page->index].list, page->html.language);
    page->frame.add_intro = add_other_rules;
    page_add_printout(&page->html, &printout);
    printout_free(&printout);
    return true;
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
        page->frame.add_intro = add_other_seasons;
        page_add_printout(&page->html, &printout);
        printout_free(&printout);
    }
    season_free(&season);
    return done;
}
