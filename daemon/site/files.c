#include "site/files.h"

#include <assert.h>

#include "arbiter/support/memory.h"

/* The files of site/page/. */
extern const EmbeddedFile site_page_files[];

bool site_write_constant(const char *address, FILE *out) {
    Buffer text = {0};
    if (strcmp(address, ADDRESS_STYLE) == 0) {
        page_join_styles(&text);
        page_join(&text, site_page_files, (const char *const[]){"site.css", NULL});
    } else if (strcmp(address, ADDRESS_SCRIPT) == 0) {
        /* A browser loads no module from a file:// address. */
        buffer_add(&text, "\"use strict\";\n{\n");
        page_join_scripts(&text);

        page_join(&text, site_page_files, (const char *const[]){"search.js", "fold.js", NULL});
        buffer_add(&text, "}\n");
    }
    bool is_constant = text.length > 0;
    fputs(buffer_text(&text), out);
    buffer_free(&text);
    return is_constant;
}

static bool write_constant(SitePage *page, Error *error) {
    (void)error;
    return site_write_constant(page->address, page->html.out);
}

static int count_events(const Site *site) {
    return site->directory.event_count;
}

static Phrase event_address(const Site *site, int index) {
    return address_of_event(site->directory.events[index].id);
}

static int count_years(const Site *site) {
    return site->years.count;
}

static Phrase year_address(const Site *site, int index) {
    return address_of_year(site->years.items[index]);
}

static int count_seasons(const Site *site) {
    return site->season_count;
}

static Phrase season_address(const Site *site, int index) {
    return address_of_season(site->seasons[index]);
}

static int count_lists(const Site *site) {
    return site->ratings->count;
}

static Phrase list_address(const Site *site, int index) {
    return address_of_ratings(site->ratings->rules[index].rule);
}

static int count_players(const Site *site) {
    return site->directory.player_count;
}

static Phrase player_address(const Site *site, int index) {
    return address_of_player(site->directory.players[index].id);
}

static int count_merged(const Site *site) {
    return site->directory.merged_count;
}

static Phrase merged_address(const Site *site, int index) {
    return address_of_player(site->directory.merged[index].former_id);
}

/* A kind with a fixed address has one file, unless it counts none. */
typedef struct {
    SitePageWriter *write;
    const char *fixed_address;
    int (*count)(const Site *site);
    Phrase (*address)(const Site *site, int index);
} FileKind;

static const FileKind kinds[] = {
    {write_constant, ADDRESS_STYLE, NULL, NULL},
    {write_constant, ADDRESS_SCRIPT, NULL, NULL},
    {site_write_event, NULL, count_events, event_address},
    {site_write_player, NULL, count_players, player_address},
    {site_write_merged, NULL, count_merged, merged_address},
    {site_write_year, NULL, count_years, year_address},
    {site_write_season, NULL, count_seasons, season_address},
    {site_write_ratings, NULL, count_lists, list_address},
    {site_write_names, ADDRESS_NAMES, NULL, NULL},
    {site_write_events, ADDRESS_EVENTS, NULL, NULL},
    {site_write_season, ADDRESS_SEASONS, count_seasons, NULL},
    {site_write_ratings, ADDRESS_RATINGS, count_lists, NULL},
    {site_write_players, ADDRESS_PLAYERS, NULL, NULL},
    {site_write_front, ADDRESS_FRONT, NULL, NULL},
};

static int count_of(const FileKind *kind, const Site *site) {
    int count = kind->count ? kind->count(site) : 1;
    return kind->fixed_address ? count > 0 : count;
}

/* The file's number becomes its index among its kind. */
static const FileKind *kind_of(const Site *site, int *file) {
    const FileKind *kind = kinds;
    for (; *file >= count_of(kind, site); kind++) {
        assert(kind + 1 < kinds + COUNT_OF(kinds));
        *file -= count_of(kind, site);
    }
    return kind;
}

int site_file_count(const Site *site) {
    int count = 0;
    for (int i = 0; i < COUNT_OF(kinds); i++)
        count += count_of(&kinds[i], site);
    return count;
}

Phrase site_file_address(const Site *site, int file) {
    const FileKind *kind = kind_of(site, &file);
    return kind->address ? kind->address(site, file) : phrase_format("%s", kind->fixed_address);
}

int site_find_file(const Site *site, const char *address) {
    int file = site_file_count(site) - 1;
    while (file >= 0 && strcmp(site_file_address(site, file).text, address) != 0)
        file--;
    return file;
}

bool site_write_file(const Site *site, int file, SiteStyle style, FILE *out, Error *error) {
    Phrase address = site_file_address(site, file);
    const FileKind *kind = kind_of(site, &file);
    SitePage page;
    site_page_init(&page, site, style, address.text, out);
    page.index = file;
    return kind->write(&page, error);
}
