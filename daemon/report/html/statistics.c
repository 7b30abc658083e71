/* Results by colour and by Swap2 choice, and forfeits by reason. */
#include "arbiter/support/memory.h"
#include "report/html/page.h"

static const char *const choice_labels[CHOICES] = {
    [CHOICE_SECOND_BLACK] = "report-second-took-black",
    [CHOICE_SECOND_WHITE] = "report-second-took-white",
    [CHOICE_OPENER_BLACK] = "report-opener-took-black",
    [CHOICE_OPENER_WHITE] = "report-opener-took-white",
    [CHOICE_ARBITER] = "report-arbiter-chose",
};

static const struct {
    Result result;
    const char *kind, *label;
} parts[] = {{RESULT_BLACK_WINS, "black", "report-black-won"},
             {RESULT_DRAW, "draw", "report-drawn"},
             {RESULT_BOTH_LOSE, "draw", "report-both-lost"},
             {RESULT_WHITE_WINS, "white", "report-white-won"}};

static int sum_of(const int *results) {
    int sum = 0;
    for (int result = 0; result < RESULTS; result++)
        sum += results[result];
    return sum;
}

static void add_split(const Page *page, const char *label, const int *results) {
    int games = sum_of(results);
    if (!games)
        return;
    page_add(page, "<div class=\"split\"><p><b>%s</b> ",
             phrase_with_colours(page->report, label).text);
    page_add(page, "<span>%s</span></p><svg aria-hidden=\"true\">",
             phrase_games(page->language, games).text);
    for (int i = 0, before = 0; i < COUNT_OF(parts); before += results[parts[i++].result])
        page_add(page, "<rect class=\"%s\" x=\"%.2f%%\" width=\"%.2f%%\" height=\"100%%\"/>",
                 parts[i].kind, 100.0 * before / games, 100.0 * results[parts[i].result] / games);
    page_add(page, "</svg><p>");
    for (int i = 0; i < COUNT_OF(parts); i++) {
        int count = results[parts[i].result];
        if (count || parts[i].result < RESULT_DRAW)
            page_add(page, "<span>%s %d (%.0f%%)</span> ",
                     phrase_with_colours(page->report, parts[i].label).text, count,
                     100.0 * count / games);
    }
    page_add(page, "</p></div>\n");
}

static void add_choices(const Page *page, const Archive *archive) {
    if (sum_of(archive->results_by_choice[CHOICE_NONE]) == sum_of(archive->results))
        return;
    page_say(page, "<h3>", "</h3>", "report-by-choice");
    for (int choice = CHOICE_NONE + 1; choice < CHOICES; choice++)
        add_split(page, choice_labels[choice], archive->results_by_choice[choice]);
}

/* Returns how many there were. */
static int add_forfeits_for(const Page *page, const Archive *archive, int reason) {
    int total = 0;
    for (int entry = 0; entry < page->facts->entry_count; entry++)
        total += archive->forfeits[entry][reason];
    if (!total)
        return 0;
    page_add(page, "<div class=\"forfeit\"><p><b>%s</b> <span>%d</span></p><ul>",
             phrase_reason(page->language, (Reason)reason).text, total);
    for (int i = 0; i < page->facts->entry_count; i++) {
        int entry = page->report->standings[i].entry;
        if (archive->forfeits[entry][reason])
            page_add(page, "<li><bdi>%s</bdi> × %d</li>", page->names[entry],
                     archive->forfeits[entry][reason]);
    }
    page_add(page, "</ul></div>\n");
    return total;
}

void page_add_statistics(const Page *page) {
    const Archive *archive = page->report->archive;
    if (!sum_of(archive->results))
        return;
    page_open_section(page, "statistics", "report-statistics");
    page_say(page, "<div class=\"columns\"><div><h3>", "</h3>", "report-by-colour");
    add_split(page, "report-all-games", archive->results);
    add_choices(page, archive);
    page_say(page, "</div><div><h3>", "</h3>", "report-forfeits");
    int forfeits = 0;
    for (int reason = 0; reason < REASONS; reason++)
        forfeits += add_forfeits_for(page, archive, reason);
    if (!forfeits)
        page_say(page, "<p class=\"soft\">", "</p>", "report-no-forfeits");
    page_add(page, "</div></div></section>\n");
}
