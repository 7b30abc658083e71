/* A rule's rating list, and its first rows for the front page. */
#include <math.h>

#include "report/rating_list.h"
#include "site/html/page.h"

void site_add_best_rated(const SitePage *page, const RuleRatings *ratings, int count) {
    const Page *html = &page->html;
    page_say(html, "<section><h2>", "</h2><ol class=\"best\">\n", "site-ratings-of",
             ARG_TEXT("rule", phrase_rule(html->language, ratings->rule).text));
    for (int i = 0; i < count && i < ratings->list.count; i++) {
        const ListedPlayer *player = &ratings->list.players[i];
        page_add(html, "<li><i>%d</i><span>", player->rank);
        site_add_player(page, player->id, player->name);
        page_add(html, "</span><b>%ld</b></li>\n", lround(player->rating));
    }
    page_add(html, "</ol><p class=\"more\">");
    site_open_link(page, address_of_ratings(ratings->rule).text);
    page_say(html, "", "</a></p></section>\n", "site-whole-list");
}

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
    page->frame.add_lead = add_other_rules;
    page_add_printout(&page->html, &printout);
    printout_free(&printout);
    return true;
}
