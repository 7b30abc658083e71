/* Who scored what against whom: by opponent, or in a Swiss by round. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "report/html/page.h"

enum {
    MOST_WIDE_COLUMNS = 8,      /* past this, a cell has room for one side's score */
    MOST_PRINTED_COLUMNS = 32,  /* no more fit on paper */
    MOST_UNFOLDED_COLUMNS = 64, /* laying out more would stall a reader who scrolls past */
    MOST_COLUMNS = 256,         /* the cells grow as the square of the field */
};

/* All the matches of two players, from the side of one. */
typedef struct {
    const Match *first;
    double scored, conceded;
    int lead; /* in matches */
    int forfeits;
    bool is_open, is_played;
} CrosstableCell;

typedef struct {
    int columns;
    bool is_gauntlet;      /* its one column is the challenger */
    CrosstableCell *cells; /* by place and column */
} Crosstable;

static const Standing *standing_at(const Page *page, int place) {
    return &page->report->standings[page->rows.items[place]];
}

static bool shows(const Page *page, const Match *match) {
    return !page->report->group || match->group == page->report->group;
}

static void add_meeting(const Page *page, CrosstableCell *meeting, const Match *match, int side) {
    meeting->first = meeting->first ? meeting->first : match;
    meeting->scored += match_points(match, side);
    meeting->conceded += match_points(match, 1 - side);
    meeting->lead += (match_winner(match) == side) - (match_winner(match) == 1 - side);
    meeting->forfeits += page_count_forfeits(page, match);
    meeting->is_open |= !match_is_over(match);
    meeting->is_played |= score_games(&match->score) > 0;
}

static void fill(const Page *page, Crosstable *table) {
    for (int i = 0; i < page->facts->match_count; i++) {
        const Match *match = &page->facts->matches[i];
        for (int side = 0; side < SIDES && !match_is_bye(match) && shows(page, match); side++) {
            int row = page->places[match->entries[side]], other = match->entries[1 - side];
            int column = table->is_gauntlet ? other : page->places[other];
            if (column < table->columns)
                add_meeting(page, &table->cells[row * table->columns + column], match, side);
        }
    }
}

static Phrase score_of(const CrosstableCell *meeting, bool is_wide) {
    if (!meeting->is_played)
        return phrase_format("%s", meeting->is_open ? "·" : meeting->lead > 0 ? "+" : "−");
    if (!is_wide)
        return page_score(meeting->scored);
    return phrase_format("%s–%s", page_score(meeting->scored).text,
                         page_score(meeting->conceded).text);
}

static void add_cell(const Page *page, const CrosstableCell *meeting, bool is_wide) {
    const char *outcome = meeting->lead > 0 ? "won" : meeting->lead < 0 ? "lost" : "drawn";
    if (!meeting->first) {
        page_add(page, "<td>");
        return;
    }
    page_add(page, "<td class=%s><a href=#m%d>%s", meeting->is_open ? "open" : outcome,
             page_link_to(page, meeting->first), score_of(meeting, is_wide).text);
    page_mark_forfeits(page, meeting->forfeits);
    page_add(page, "</a>");
}

static void open_row(const Page *page, int place) {
    page_add(page, "\n<tr><td class=\"rank\">%d<th scope=\"row\" class=\"name\">", place + 1);
    page_add_name(page, standing_at(page, place)->entry);
}

static void open_head(const Page *page) {
    page_say(page, "<thead><tr><th scope=\"col\" class=\"rank\">", "", "report-number");
    page_say(page, "<th scope=\"col\" class=\"name\">", "", "report-name");
}

static void add_table(const Page *page, const Crosstable *table) {
    bool is_wide = table->columns <= MOST_WIDE_COLUMNS;
    const char *narrow = table->columns > MOST_PRINTED_COLUMNS ? "cross dense huge" : "cross dense";
    const char *wide = table->is_gauntlet ? "cross gauntlet" : "cross";
    page_open_table(page, is_wide ? wide : narrow, "report-crosstable");
    open_head(page);
    for (int i = 0; i < table->columns; i++)
        if (table->is_gauntlet)
            page_say(page, "<th scope=\"col\">", "", "report-against",
                     ARG_TEXT("player", page->facts->entries[0].name));
        else
            page_add(page, "<th scope=\"col\" title=\"%s\">%d",
                     page->names[standing_at(page, i)->entry], i + 1);
    page_add(page, "<tbody>");
    for (int row = 0; row < page->rows.count; row++) {
        open_row(page, row);
        for (int i = 0; i < table->columns; i++)
            if (row == (table->is_gauntlet ? page->places[0] : i))
                page_add(page, "<td class=\"self\">");
            else
                add_cell(page, &table->cells[row * table->columns + i], is_wide);
    }
    page_close_table(page);
}

static void add_crosstable(const Page *page) {
    int count = page->rows.count;
    Crosstable table = {.is_gauntlet = format_traits(page->facts->rules.format)->has_challenger};
    table.columns = table.is_gauntlet ? 1 : count;
    if (table.columns > MOST_COLUMNS) {
        page_say(page, "<p class=\"note\">", "</p>", "report-crosstable-too-large",
                 ARG_NUMBER("most", MOST_COLUMNS));
        return;
    }
    table.cells = mem_new((size_t)count * (size_t)table.columns, sizeof *table.cells);
    fill(page, &table);
    bool is_folded = table.columns > MOST_UNFOLDED_COLUMNS;
    if (is_folded)
        page_say(page, "<details><summary>", "</summary>", "report-show-all-players",
                 ARG_NUMBER("players", count));
    add_table(page, &table);
    page_add(page, "%s", is_folded ? "</details>" : "");
    free(table.cells);
}

void page_add_crosstable(const Page *page) {
    page_open_section(page, "crosstable", "report-crosstable");
    page_for_each_group(page, add_crosstable);
    page_explain_forfeits(page);
    page_close_section(page, page->report->tournament->facts.rules.boards
                                 ? "report-team-crosstable-note"
                                 : "report-crosstable-note");
}

static Phrase outcome_letter(const Page *page, const Match *match, int side) {
    static const char *const codes[] = {[OUTCOME_WON] = "report-letter-won",
                                        [OUTCOME_DRAWN] = "report-letter-drawn",
                                        [OUTCOME_LOST] = "report-letter-lost"};
    Outcome outcome = match_outcome(match, side);
    if (!match_is_over(match))
        return phrase_say(page->language, "report-letter-open");
    if (outcome == OUTCOME_NOTHING)
        return (Phrase){"−"};
    if (outcome == OUTCOME_WON && match_is_unplayed(match))
        return (Phrase){"+"};
    return phrase_say(page->language, codes[outcome]);
}

static void add_round(const Page *page, const Match *match, int entry) {
    if (!match) {
        page_add(page, "<td>");
    } else if (match_is_bye(match)) {
        page_say(page, "<td class=\"soft\">", "", "report-bye");
    } else {
        int side = match->entries[1] == entry, other = match->entries[1 - side];
        page_add(page, "<td class=%s><a href=#m%d title=\"%s\">%s %d", page_outcome(match, side),
                 page_link_to(page, match), page->names[other],
                 outcome_letter(page, match, side).text, page->places[other] + 1);
        page_mark_forfeits(page, page_count_forfeits(page, match));
        page_add(page, "</a>");
    }
}

/* By place and round: each player's match, or null. To free(). */
static const Match **matches_by_round(const Page *page, int rounds) {
    const Match **cells = mem_new((size_t)page->rows.count * (size_t)rounds, sizeof(const Match *));
    for (int i = 0; i < page->facts->match_count; i++) {
        const Match *match = &page->facts->matches[i];
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY && shows(page, match);
             side++)
            cells[page->places[match->entries[side]] * rounds + match->round - 1] = match;
    }
    return cells;
}

static void add_rounds(const Page *page) {
    int rounds = tournament_last_round(page->facts);
    const Match **cells = matches_by_round(page, rounds);
    page_open_table(page, "cross", "report-round-by-round");
    open_head(page);
    for (int round = 1; round <= rounds; round++)
        page_say(page, "<th scope=\"col\">", "", "report-round-short", ARG_NUMBER("round", round));
    page_say(page, "<th scope=\"col\">", "<tbody>", "report-criterion-points");
    for (int row = 0; row < page->rows.count; row++) {
        const Standing *standing = standing_at(page, row);
        open_row(page, row);
        for (int i = 0; i < rounds; i++)
            add_round(page, cells[row * rounds + i], standing->entry);
        page_add(page, "<td class=\"key\">" NUMBER, standing->points);
    }
    page_close_table(page);
    free(cells);
}

void page_add_rounds(const Page *page) {
    page_open_section(page, "crosstable", "report-round-by-round");
    page_for_each_group(page, add_rounds);
    page_explain_forfeits(page);
    page_close_section(page, "report-rounds-note");
}
