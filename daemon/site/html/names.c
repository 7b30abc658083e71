/* All names: the players in the order of the alphabet, and the script that the search reads. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/text.h"
#include "report/values.h"
#include "site/html/page.h"

typedef struct {
    char *key;
    const DirectoryPlayer *player;
} SortedName;

/* Without case or accents. Đ is no accented D to Unicode, but it belongs right after D. */
static char *sort_key(const char *name) {
    char *key = text_fold(name);
    for (char *at = key; at && (at = strstr(at, "đ"));) {
        *at++ = 'd';
        *at++ = '~';
    }
    return key ? key : mem_text("");
}

static int alphabetically(const void *first, const void *second) {
    const SortedName *a = first;
    const SortedName *b = second;
    int order = strverscmp(a->key, b->key);
    return order ? order : (a->player > b->player) - (a->player < b->player);
}

/* Signs and digits sort before A, and other scripts after Z. */
static Phrase initial_of(const char *key) {
    unsigned char first = (unsigned char)*key;
    if (first < 'a' || first > 'z')
        return phrase_format("%s", first < 'a' ? "#" : "…");
    return strncmp(key, "d~", 2) == 0 ? phrase_format("Đ") : phrase_format("%c", first - 'a' + 'A');
}

static bool starts_initial(const SortedName *names, int i) {
    return !i || strcmp(initial_of(names[i].key).text, initial_of(names[i - 1].key).text) != 0;
}

static void add_names(const SitePage *page, const SortedName *names, int count) {
    const Page *html = &page->html;
    for (int i = 0, section = 0; i < count; i++) {
        const DirectoryPlayer *player = names[i].player;
        if (starts_initial(names, i))
            page_add(html, "%s<section id=\"s%d\"><h2>%s</h2><ul class=\"names\">\n",
                     i ? "</ul></section>" : "", ++section, initial_of(names[i].key).text);
        page_add(html, "<li>");
        site_add_player(page, player->id, player->name);
        if (player->club) {
            page_add(html, " <span>");
            page_add_text(html, player->club);
            page_add(html, "</span>");
        }
        page_add(html, "</li>\n");
    }
    page_add(html, "%s", count ? "</ul></section>" : "");
}

bool site_write_players(SitePage *page, Error *error) {
    (void)error;
    const Page *html = &page->html;
    const Directory *directory = &page->site->directory;
    int count = directory->player_count;
    SortedName *names = mem_new((size_t)count, sizeof *names);
    for (int i = 0; i < count; i++)
        names[i] = (SortedName){sort_key(directory->players[i].name), &directory->players[i]};
    qsort(names, (size_t)count, sizeof *names, alphabetically);
    page_open(html, phrase_say(html->language, "report-players").text);
    page_say(html, "<header><h1>", "</h1>", "report-players");
    page_say(html, "<p class=\"summary\">", "</p>", "ratings-players", ARG_NUMBER("count", count));
    page_say(html, "<nav aria-label=\"", "\"></nav></header>\n<main>", "report-sections");
    add_names(page, names, count);
    page_close(html);
    for (int i = 0; i < count; i++)
        free(names[i].key);
    free(names);
    return true;
}

static json_t *printable_value(const char *text) {
    Buffer printable = {0};
    text_add_printable(&printable, text ? text : "", text ? strlen(text) : 0);
    json_t *value = value_text(buffer_text(&printable));
    buffer_free(&printable);
    return value;
}

/* In ASCII, since a host may name any encoding for a script. */
static void write_name(FILE *out, const char *name, const char *detail, Phrase address) {
    json_t *row = json_pack("[oos]", printable_value(name), printable_value(detail), address.text);
    char *text = json_dumps(row, JSON_COMPACT | JSON_ENSURE_ASCII);
    fprintf(out, "%s,\n", text);
    free(text);
    json_decref(row);
}

/* It is a script and not JSON, because a page from a file may fetch nothing. */
bool site_write_names(SitePage *page, Error *error) {
    (void)error;
    const Site *site = page->site;
    FILE *out = page->html.out;
    fputs("document.dispatchEvent(new CustomEvent(\"names\", { detail: [\n", out);
    for (int i = 0; i < site->directory.player_count; i++) {
        const DirectoryPlayer *player = &site->directory.players[i];
        write_name(out, player->name, player->club, address_of_player(player->id));
    }
    for (int i = 0; i < site->listed_count; i++) {
        const DirectoryEvent *event = site->listed[i]->about;
        write_name(out, event->name, date_text(event->last_day).text, address_of_event(event->id));
    }
    for (int i = 0; i < site->season_count; i++)
        write_name(out, site->seasons[i], phrase_say(page->html.language, "site-seasons").text,
                   address_of_season(site->seasons[i]));
    fputs("] }));\n", out);
    return true;
}
