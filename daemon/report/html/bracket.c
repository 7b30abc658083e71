/* The bracket of a knockout, with empty places for the rounds still to be paired. */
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
    page_add(page, "<span class=\"%s\"><span>%s</span> <b>%s</b></span>", page_outcome(match, side),
             page->names[match->entries[side]], score.text);
}

/* Whether side 1 came from the upper of the two matches before, and so is drawn on top. */
static bool is_turned(const Match *match, const Match *upper) {
    return upper &&
           (upper->entries[0] == match->entries[1] || upper->entries[1] == match->entries[1]);
}

static void add_tie(const Page *page, const Match *match, const Match *upper) {
    int top = is_turned(match, upper);
    page_add(page, "<a class=\"tie\" href=\"#m%d\">", match->number);
    add_side(page, match, top);
    add_side(page, match, 1 - top);
    page_add(page, "</a>");
}

/* `first` is the index of the round's first match. */
static void add_round(const Page *page, int round, int first, int count) {
    const Match *matches = page->facts->matches;
    page_add(page, "<div class=\"round\"><h3>%s</h3><ol>", phrase_round(page->report, round).text);
    for (int i = 0; i < count; i++) {
        page_add(page, "<li>");
        if (first + i < page->facts->match_count)
            add_tie(page, &matches[first + i],
                    round > 1 ? &matches[first - 2 * (count - i)] : NULL);
        else
            page_add(page, "<div class=\"tie\"><span></span><span></span></div>");
        page_add(page, "</li>\n");
    }
    page_add(page, "</ol></div>");
}

void page_add_bracket(const Page *page) {
    int rounds = knockout_rounds(page->facts);
    page_open_section(page, "bracket", "report-bracket");
    page_open_scroller(page, "scroll bracket", "report-bracket");
    for (int round = 1, first = 0; round <= rounds; round++) {
        int count = 1 << (rounds - round);
        add_round(page, round, first, count);
        first += count;
    }
    page_add(page, "</div>");
    const Match *last = &page->facts->matches[page->facts->match_count - 1];
    if (knockout_is_for_third_place(page->facts, last)) {
        page_say(page, "<div class=\"third\"><h3>", "</h3>", "report-third-place");
        add_tie(page, last, NULL);
        page_add(page, "</div>");
    }
    page_add(page, "</section>\n");
}
