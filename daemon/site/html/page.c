#include "site/html/page.h"

#include "arbiter/support/memory.h"

void site_open_link(const SitePage *page, const char *address) {
    /* The most frequent of all markup, and quicker so than formatted. */
    const char *const parts[] = {"<a href=\"", page->root, address, "\">"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        fputs(parts[i], page->html.out);
}

static void add_link(const SitePage *page, const char *address, const char *text) {
    site_open_link(page, address);
    page_add_text(&page->html, text);
    page_add(&page->html, "</a>");
}

void site_add_player(const SitePage *page, int64_t id, const char *name) {
    const DirectoryPlayer *player = site_find_player(page->site, id);
    if (player)
        add_link(page, address_of_player(id).text, player->name);
    else
        page_add_text(&page->html, name);
}

void site_add_event(const SitePage *page, const SiteEvent *event) {
    add_link(page, address_of_event(event->about->id).text, event->about->name);
}

Phrase site_date_text(const SitePage *page, Date date) {
    int year = date / 10000;
    return phrase_say(page->html.language, "site-date", ARG_NUMBER("year", year),
                      ARG_TEXT("month", phrase_format("%02d", date / 100 % 100).text),
                      ARG_TEXT("day", phrase_format("%02d", date % 100).text));
}

void site_add_date(const SitePage *page, Date date) {
    if (date)
        page_add(&page->html, "<time datetime=\"%s\">%s</time>", date_text(date).text,
                 site_date_text(page, date).text);
}

void site_add_choice(const SitePage *page, const char *address, const char *text, bool is_current) {
    page_add(&page->html, "<a href=\"%s%s\"%s>", page->root, address,
             is_current ? " aria-current=\"page\"" : "");
    page_add_text(&page->html, text);
    page_add(&page->html, "</a>\n");
}

void site_add_title(const SitePage *page) {
    page_add_text(&page->html,
                  page->title ? page->title : phrase_say(page->html.language, "site-title").text);
}

/* A page from a file is of no origin that 'self' would name in every browser. */
static void add_assets(const void *context) {
    const SitePage *page = context;
    page_add(&page->html,
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "base-uri 'none'; form-action 'none'; img-src data:; style-src 'self' file:; "
             "script-src 'self' file:\">\n<link rel=\"icon\" href=\"data:,\">\n"
             "<link rel=\"stylesheet\" href=\"%s" ADDRESS_STYLE "\">\n"
             "<script defer src=\"%s" ADDRESS_SCRIPT "\"></script>\n",
             page->root, page->root);
}

static void add_part(const SitePage *page, const char *address, const char *label) {
    bool is_here = strncmp(page->address, address, strcspn(address, "/") + 1) == 0;
    site_add_choice(page, address, phrase_say(page->html.language, label).text, is_here);
}

/* For page/search.js, which shows it. */
static void add_search(const SitePage *page) {
    const Page *html = &page->html;
    page_add(html,
             "<div class=\"search\" role=\"search\" hidden data-root=\"%s\" "
             "data-names=\"" ADDRESS_NAMES "\"",
             page->root);
    page_say(html, " data-nothing=\"", "\"", "site-nothing-found");
    page_say(html, " data-more=\"", "\">", "site-more-found");
    page_say(html, "<input type=\"search\" placeholder=\"", "\"", "site-search");
    page_say(html, " aria-label=\"", "\"", "site-search");
    page_add(html, " autocomplete=\"off\" spellcheck=\"false\" maxlength=\"100\">"
                   "<div class=\"found\" aria-live=\"polite\"></div></div>");
}

static void add_bar(const void *context) {
    const SitePage *page = context;
    page_say(&page->html, "<div class=\"bar\" data-show-all=\"", "\">", "site-show-all");
    page_add(&page->html, "<a class=\"brand\" href=\"%s" ADDRESS_FRONT "\">", page->root);
    site_add_title(page);
    page_say(&page->html, "</a><nav aria-label=\"", "\">\n", "site-parts");
    add_part(page, ADDRESS_EVENTS, "site-events");
    if (page->site->season_count)
        add_part(page, ADDRESS_SEASONS, "site-seasons");
    if (page->site->ratings->count)
        add_part(page, ADDRESS_RATINGS, "report-ratings");
    add_part(page, ADDRESS_PLAYERS, "report-players");
    page_add(&page->html, "</nav>");
    add_search(page);
    page_add(&page->html, "</div>\n");
}

static bool open_link(const void *context, GridLink link) {
    const SitePage *page = context;
    if (site_find_player(page->site, link.player))
        site_open_link(page, address_of_player(link.player).text);
    else if (site_find_event(page->site, link.tournament))
        site_open_link(page, address_of_event(link.tournament).text);
    else
        return false;
    return true;
}

void site_page_init(SitePage *page, const Site *site, SiteStyle style, const char *address,
                    FILE *out) {
    *page = (SitePage){
        .html = {.language = style.language, .out = out, .frame = &page->frame},
        .frame = {.context = page,
                  .add_assets = add_assets,
                  .add_bar = add_bar,
                  .open_link = open_link},
        .site = site,
        .title = style.title,
        .address = address,
        .root = strchr(address, '/') ? "../" : "",
    };
}
