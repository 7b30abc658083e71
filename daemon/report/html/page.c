#include "report/html/page.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/teams/tie.h"
#include "base/text.h"
#include "words/words.h"

static char *escape(const char *text) {
    Buffer printable = {0}, out = {0};
    text_add_printable(&printable, text, strlen(text));
    if (printable.data && !strpbrk(printable.data, "<>&\"'"))
        return printable.data;
    buffer_add(&out, "");
    for (const char *at = buffer_text(&printable); *at; at++)
        if (strchr("<>&\"'", *at))
            buffer_format(&out, "&#%d;", *at);
        else
            buffer_add_char(&out, *at);
    buffer_free(&printable);
    return buffer_take(&out);
}

Page page_new(const Report *report, const PageFrame *frame, FILE *out) {
    size_t count = (size_t)report->facts->entry_count;
    Page page = {report,
                 report->facts,
                 report->language,
                 out,
                 frame,
                 mem_new(count, sizeof(char *)),
                 mem_new(count, sizeof(int)),
                 {0}};
    for (int i = 0; i < page.facts->entry_count; i++) {
        page.names[i] = escape(page.facts->entries[i].name);
        if (!report_shows_row(report, &report->standings[i]))
            continue;
        page.places[report->standings[i].entry] = page.rows.count;
        numbers_add(&page.rows, i);
    }
    return page;
}

void page_free(Page *page) {
    for (int i = 0; i < page->facts->entry_count; i++)
        free(page->names[i]);
    free(page->names);
    free(page->places);
    numbers_free(&page->rows);
}

void page_for_each_group(const Page *page, void (*add)(const Page *page)) {
    if (!report_last_group(page->report))
        add(page);
    for (int group = 1; group <= report_last_group(page->report); group++) {
        Report part = report_of_group(page->report, group);
        Page own = page_new(&part, page->frame, page->out);
        page_add(page, "<h3 class=\"group\">%s</h3>", phrase_group(page->language, group).text);
        add(&own);
        page_free(&own);
    }
}

void page_add(const Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (strchr(format, '%'))
        vfprintf(page->out, format, arguments);
    else
        fputs(format, page->out);
    va_end(arguments);
}

void page_add_text(const Page *page, const char *text) {
    char *escaped = escape(text);
    fputs(escaped, page->out);
    free(escaped);
}

void page_add_linked(const Page *page, const char *text, GridLink link) {
    if (link.position && page->frame && page->frame->players)
        link.player = page->frame->players[link.position - 1];
    bool is_link = page->frame && page->frame->open_link(page->frame->context, link);
    page_add_text(page, text);
    fputs(is_link ? "</a>" : "", page->out);
}

void page_add_name(const Page *page, int entry) {
    page_add_linked(page, page->facts->entries[entry].name, (GridLink){.position = entry + 1});
}

void page_say_code(const Page *page, const char *before, const char *after, const char *code,
                   const Argument *arguments) {
    Buffer text = {0};
    words_add_code(&text, page->language, code, arguments);
    fputs(before, page->out);
    page_add_text(page, buffer_text(&text));
    fputs(after, page->out);
    buffer_free(&text);
}

void page_open_section(const Page *page, const char *id, const char *heading) {
    page_add(page, "<section id=\"%s\">", id);
    page_say(page, "<h2>", "</h2>\n", heading);
}

void page_close_section(const Page *page, const char *note) {
    page_say(page, "<p class=\"note\">", "</p></section>\n", note);
}

void page_open_scroller(const Page *page, const char *classes, const char *label) {
    page_add(page, "<div class=\"%s\" role=\"region\" tabindex=\"0\" ", classes);
    page_say(page, "aria-label=\"", "\">", label);
}

void page_open_table(const Page *page, const char *kind, const char *label) {
    page_open_scroller(page, "scroll", label);
    page_add(page, "<table class=\"%s\">", kind);
}

void page_close_table(const Page *page) {
    page_add(page, "</table></div>\n");
}

void page_add_fact(const Page *page, const char *label, const char *value) {
    page_say(page, "<div><dt>", "</dt><dd>", label);
    page_add_text(page, value);
    page_add(page, "</dd></div>");
}

Phrase page_score(double points) {
    long long whole = (long long)points;
    if (points == (double)whole)
        return phrase_format("%lld", whole);
    if (points - (double)whole != 0.5)
        return phrase_format(NUMBER, points);
    return whole ? phrase_format("%lld½", whole) : phrase_format("½");
}

int page_link_to(const Page *page, const Match *match) {
    const TournamentRules *rules = &page->report->tournament->facts.rules;
    return rules->boards ? tie_first_match(rules, match->number) : match->number;
}

int page_count_forfeits(const Page *page, const Match *match) {
    const Tournament *played = &page->report->tournament->facts;
    const Match *first = &played->matches[page_link_to(page, match) - 1];
    int count = 0;
    for (int board = 0; board == 0 || board < played->rules.boards; board++)
        count += first[board].forfeits[0] + first[board].forfeits[1];
    return count;
}

void page_mark_forfeits(const Page *page, int count) {
    if (count)
        page_add(page, "<abbr title=\"%s\">*</abbr>", phrase_forfeits(page->language, count).text);
}

void page_explain_forfeits(const Page *page) {
    int count = 0;
    for (int i = 0; i < page->facts->match_count && !count; i++)
        count = page_count_forfeits(page, &page->facts->matches[i]);
    if (count)
        page_say(page, "<p class=\"note\">", "</p>", "report-forfeit-mark");
}

const char *page_outcome(const Match *match, int side) {
    Outcome outcome = match_outcome(match, side);
    if (outcome == OUTCOME_WON)
        return "won";
    if (outcome == OUTCOME_DRAWN)
        return "drawn";
    return match_is_over(match) ? "lost" : "open";
}
