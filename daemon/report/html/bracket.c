/* The bracket of a knockout, with empty places for the rounds still to be paired. */
#include <stdlib.h>

#include "arbiter/tournament/formats/knockout.h"
#include "report/html/page.h"

static void add_side(const Page *page, const Match *match, int side) {
    if (match->entries[side] == NO_ENTRY) {
        page_say(page, "<span class=\"soft\">", "</span>", "report-bye");
        return;
    }
    Phrase score = page_score(match_points(match, side));
    if (match_is_unplayed(match))
        score = phrase_format("%s", match_is_bye(match)           ? ""
                                    : match_winner(match) == side ? "+"
                                                                  : "−");
    page_add(page, "<span class=\"%s\"><span class=\"who\">", page_outcome(match, side));
    page_add_name(page, match->entries[side]);
    page_add(page, "</span> <b>%s", score.text);
    page_mark_forfeits(page, page_count_forfeits(page, match));
    page_add(page, "</b></span>");
}

/* Whether side 0 came from the lower of the two places before, and so is drawn below. */
static bool is_turned(const Match *match, const Match *lower) {
    return lower && match_side_of(lower, match->entries[0]) != NO_SIDE;
}

/* Links cannot nest, so that of the match lies under those of the names. */
static void add_pairing(const Page *page, const Match *match, const Match *lower) {
    int top = is_turned(match, lower);
    page_add(page, "<div class=\"pairing\">");
    add_side(page, match, top);
    add_side(page, match, 1 - top);
    page_add(page, "<a href=\"#m%d\" ", page_link_to(page, match));
    page_say(page, "aria-label=\"", "\"></a></div>", "report-games");
}

/* Null for a place without a match. */
static const Match *match_at(const Page *page, int number) {
    return number && number <= page->facts->match_count ? &page->facts->matches[number - 1] : NULL;
}

static void add_round(const Page *page, const BracketPlace *places, int count) {
    page_add(page, "<div class=\"round\"><h3>%s</h3><ol>",
             phrase_round(page->report, places->round).text);
    for (int i = 0; i < count; i++) {
        const Match *match = match_at(page, places[i].match);
        page_add(page, "<li>");
        if (match)
            add_pairing(page, match, match_at(page, places[i].from[1]));
        else
            page_add(page, "<div class=\"pairing\"><span></span><span></span></div>");
        page_add(page, "</li>\n");
    }
    page_add(page, "</ol></div>");
}

void page_add_bracket(const Page *page) {
    int rounds = knockout_rounds(page->facts);
    Bracket bracket = knockout_bracket(page->facts);
    page_open_section(page, "bracket", "report-bracket");
    page_open_scroller(page, "scroll bracket", "report-bracket");
    for (int round = 1, first = 0; round <= rounds; round++) {
        int count = 1 << (rounds - round);
        add_round(page, bracket.places + first, count);
        first += count;
    }
    free(bracket.places);
    page_add(page, "</div>");
    const Match *last = &page->facts->matches[page->facts->match_count - 1];
    if (knockout_is_for_third_place(page->facts, last)) {
        page_say(page, "<div class=\"third\"><h3>", "</h3>", "report-third-place");
        add_pairing(page, last, NULL);
        page_add(page, "</div>");
    }
    page_explain_forfeits(page);
    page_add(page, "</section>\n");
}
