/* The event's name, state and facts. */
#include <string.h>
#include <time.h>

#include "report/html/page.h"

static Phrase date_of(int64_t millis) {
    time_t seconds = millis / 1000;
    struct tm date;
    char month[24];
    if (!gmtime_r(&seconds, &date) || !strftime(month, sizeof month, "%B %Y", &date))
        return (Phrase){""};
    return phrase_format("%d %s", date.tm_mday, month);
}

static void add_dates(const Page *page, const Archive *archive) {
    if (!archive->first_started || !archive->last_finished)
        return;
    Phrase first = date_of(archive->first_started), last = date_of(archive->last_finished);
    bool is_one_day = strcmp(first.text, last.text) == 0;
    page_add(page, "<span>%s%s%s</span>", first.text, is_one_day ? "" : " – ",
             is_one_day ? "" : last.text);
}

static void add_fact(const Page *page, const char *label, const char *value) {
    page_add(page, "<div><dt>%s</dt><dd>", label);
    page_add_text(page, value);
    page_add(page, "</dd></div>");
}

static void add_time(const Page *page, const char *label, const char *key) {
    const char *value = settings_find(&page->report->tournament->settings, "", key);
    if (value && strcmp(value, "none") != 0 && value[strspn(value, "0ms")])
        add_fact(page, label, value);
}

static void add_conditions(const Page *page) {
    const TournamentRules *rules = &page->facts->rules;
    add_fact(page, "Opening", opening_names[page->report->tournament->game.opening]);
    if (sprt_is_set(&rules->sprt))
        add_fact(page, "Match", "SPRT");
    else if (rules->match.games)
        add_fact(page, "Match", phrase_count(rules->match.games, "game").text);
    else if (!rules->last_best_of.count)
        add_fact(page, "Match", phrase_format("best of %d", rules->match.best_of).text);
    add_time(page, "Per move", "move_time");
    add_time(page, "Per game", "game_time");
    add_time(page, "Increment", "increment");
}

void page_add_header(const Page *page) {
    const StoredTournament *tournament = page->report->tournament;
    const char *state = tournament_state_names[tournament->state];
    page_add(page, "<header><p class=\"kicker\"><span class=\"state %s\">%s</span><span>%s</span>",
             state, state, format_names[page->facts->rules.format]);
    add_dates(page, page->report->archive);
    page_add(page, "</p>\n<h1>");
    page_add_text(page, tournament->name);
    page_add(page, "</h1>\n<dl class=\"facts\">");
    add_fact(page, "Players", phrase_format("%d", page->facts->entry_count).text);
    add_fact(page, "Games", phrase_format("%lld", (long long)page->report->games).text);
    add_fact(page, "Rule", rule_names[tournament->game.rule]);
    add_fact(page, "Board",
             phrase_format("%d × %d", tournament->game.size, tournament->game.size).text);
    if (page->facts->rules.format != FORMAT_IMPORTED)
        add_conditions(page);
    page_add(page, "</dl><nav aria-label=\"Sections\"></nav></header>\n");
}
