/* A page of the site while it is written: a page of the reports, with the site's bar above it and
 * links to the other pages. The files of this folder write the kinds of page. */
#pragma once

#include "report/html/page.h"
#include "site/address.h"
#include "site/contents.h"

typedef struct {
    const char *language;
    const char *title; /* null for "Results" */
} SiteStyle;

/* It borrows all that it points to, and may not move. */
typedef struct {
    Page html;
    PageFrame frame; /* whose context is this page */
    const Site *site;
    const char *title;   /* of the site, or null */
    const char *address; /* its own */
    const char *root;    /* the way from there to the top of the site */
    int index;           /* among the pages of its kind */
} SitePage;

void site_page_init(SitePage *page, const Site *site, SiteStyle style, const char *address,
                    FILE *out);
void site_add_title(const SitePage *page);

/* The start of an <a>. */
void site_open_link(const SitePage *page, const char *address);
/* His name in the register, as a link; or for one who is in none, `name` as plain text. */
void site_add_player(const SitePage *page, int64_t id, const char *name);
void site_add_event(const SitePage *page, const SiteEvent *event);
Phrase site_date_text(const SitePage *page, Date date);
/* Nothing for 0. */
void site_add_date(const SitePage *page, Date date);
/* One of a row of links to pages of one kind, inside <p class="choices">. */
void site_add_choice(const SitePage *page, const char *address, const char *text, bool is_current);

/* Some of the listed events, as the front page and the lists by year show them. */
bool site_add_event_list(const SitePage *page, int first, int count, Error *error);

/* Each writes a whole document. */
typedef bool SitePageWriter(SitePage *page, Error *error);
SitePageWriter site_write_front, site_write_events, site_write_year, site_write_event,
    site_write_season, site_write_ratings, site_write_players, site_write_player, site_write_merged,
    site_write_names;
