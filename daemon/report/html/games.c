/* The matches and their games as data, which page/archive.js reads and the script lists. */
#include <string.h>

#include "base/text.h"
#include "report/html/page.h"
#include "words/words.h"

/* With no "<" in it, a JSON string cannot end its script element. */
static void add_string(const Page *page, const char *before, const char *text) {
    Buffer printable = {0};
    text_add_printable(&printable, text, strlen(text));
    page_add(page, "%s\"", before);
    for (const char *at = buffer_text(&printable); *at; at++)
        page_add(page, strchr("<>&\"\\", *at) ? "\\u%04x" : "%c", *at);
    page_add(page, "\"");
    buffer_free(&printable);
}

static void add_match(const Page *page, const Match *match) {
    bool has_rounds = !format_traits(page->facts->rules.format)->is_ladder;
    page_add(page, "[\"%s\",%d,%d,%d,\"",
             has_rounds ? phrase_round_of(page->report, match).text : "", match->entries[0],
             match->entries[1], match_winner(match));
    if (!match_is_unplayed(match))
        page_add(page, "%s–%s", page_score(match_points(match, 0)).text,
                 page_score(match_points(match, 1)).text);
    page_add(page, "\",\"%s\"]", phrase_match_note(page->report, match).text);
}

static void add_data(const Page *page) {
    page_add(page, "<script type=\"application/json\" id=\"archive\">{\"names\":[");
    for (int i = 0; i < page->facts->entry_count; i++)
        add_string(page, i ? "," : "", page->facts->entries[i].name);
    page_add(page, "],\n\"reasons\":[");
    for (int i = 0; reason_names[i]; i++)
        add_string(page, i ? "," : "", phrase_reason(page->language, (Reason)i).text);
    page_add(page, "],\n\"matches\":[");
    for (int i = 0; i < page->facts->match_count; i++) {
        page_add(page, "%s", i ? ",\n" : "");
        add_match(page, &page->facts->matches[i]);
    }
    page_add(page, "],\n\"games\":{%s}}</script>\n", buffer_text(&page->report->archive->packed));
}

/* For page/words.js. */
static void add_script_words(const Page *page) {
    json_t *texts = words_texts(page->language, "report.,board-label,board-label-empty");
    json_object_set_new(texts, "colour-black",
                        json_string(phrase_colour(page->report, BLACK).text));
    json_object_set_new(texts, "colour-white",
                        json_string(phrase_colour(page->report, WHITE).text));
    page_add(page, "<script type=\"application/json\" id=\"words\">");
    json_dumpf(texts, page->out, JSON_COMPACT);
    page_add(page, "</script>\n");
    json_decref(texts);
}

void page_add_games(const Page *page) {
    if (!page->facts->match_count)
        return;
    page_open_section(page, "games", "report-games");
    page_say(page, "<noscript><p class=\"note\">", "</p></noscript>\n", "report-needs-script");
    add_script_words(page);
    add_data(page);
    page_add(page, "</section>\n");
}
