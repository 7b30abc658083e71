/* The HTML report while it is written, and its sections. The files of this folder have the
 * sections, and each writes nothing where it has nothing to say. */
#pragma once

#include "arbiter/support/embedded.h"
#include "report/phrases.h"
#include "report/printout.h"

/* The files of report/page/. */
extern const EmbeddedFile report_page_files[];

/* What makes a page one of a site's, and not a file that stands alone. */
typedef struct {
    const void *context;
    void (*add_assets)(const void *context); /* in place of its own style and script */
    void (*add_bar)(const void *context);    /* at the top */
    void (*add_intro)(const void *context);  /* before the sections; or null */
    /* Adds the start of an <a>, if there is such a page. */
    bool (*open_link)(const void *context, GridLink link);
    const int64_t *players; /* by entry */
} PageFrame;

/* Owns its names and places. One that is not about a tournament has only `language`, `out` and
 * `frame`. */
typedef struct Page {
    const Report *report;
    const Tournament *facts;
    const char *language;
    FILE *out;
    const PageFrame *frame; /* or null */
    char **names;           /* by entry, escaped for text and for attributes */
    int *places;            /* by entry: its row in the standings, from 0 */
    Numbers rows;           /* of the standings, that it shows */
} Page;

Page page_new(const Report *report, const PageFrame *frame, FILE *out);
void page_free(Page *page);
/* Calls `add` for each group, under its name, with a page that shows only that; or else once. */
void page_for_each_group(const Page *page, void (*add)(const Page *page));

/* From the start of the document to that of its body; and from the end of <main> on. */
void page_open(const Page *page, const char *title);
void page_close(const Page *page);
void page_open_main(const Page *page);

/* Adds the named files, of which scripts become one that neither imports nor exports. */
void page_join(Buffer *out, const EmbeddedFile *files, const char *const *names);
void page_join_styles(Buffer *out);
void page_join_scripts(Buffer *out);

void page_add(const Page *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* A user's text, escaped. */
void page_add_text(const Page *page, const char *text);
/* The same, as a link where the page is a site's. */
void page_add_linked(const Page *page, const char *text, GridLink link);
void page_add_name(const Page *page, int entry);
/* The text of a code with its arguments, escaped, between two pieces of markup. */
#define page_say(page, before, after, ...) \
    page_say_code(page, before, after, CODE_AND_ARGUMENTS(__VA_ARGS__))
void page_say_code(const Page *page, const char *before, const char *after, const char *code,
                   const Argument *arguments);
/* Each `heading`, `label` and `note` is a code. */
void page_open_section(const Page *page, const char *id, const char *heading);
void page_close_section(const Page *page, const char *note);
/* A div that a keyboard, too, can scroll sideways. */
void page_open_scroller(const Page *page, const char *classes, const char *label);
void page_open_table(const Page *page, const char *kind, const char *label);
void page_close_table(const Page *page);
void page_add_grid(const Page *page, const Grid *grid, const char *label);
/* A section; its id may be null. */
void page_add_table(const Page *page, const PrintoutTable *table, const char *id);
/* A term and its value, inside <dl class="facts">. */
void page_add_fact(const Page *page, const char *label, const char *value);
/* Each is a whole document. */
void page_add_report(const Report *report, const PageFrame *frame, FILE *out);
void page_add_printout(const Page *page, const Printout *printout);
/* A score as players write it, such as "4½". */
Phrase page_score(double points);
/* The match that a link to it leads to: itself, or in a team event, where it is a tie, its first
 * board. */
int page_link_to(const Page *page, const Match *match);
/* The games that either side lost by forfeit; of a tie, on all its boards. */
int page_count_forfeits(const Page *page, const Match *match);
/* The star beside a score that has so many in it; nothing for none. */
void page_mark_forfeits(const Page *page, int count);
/* The note that explains the star, if any match has one. */
void page_explain_forfeits(const Page *page);
/* The class for a side's result: "won", "drawn", "lost" or "open". */
const char *page_outcome(const Match *match, int side);

void page_add_standings(const Page *page);
void page_add_categories(const Page *page);
void page_add_duel(const Page *page);
void page_add_test_details(const Page *page);
void page_add_crosstable(const Page *page);
void page_add_rounds(const Page *page);
void page_add_bracket(const Page *page);
void page_add_ratings(const Page *page);
void page_add_statistics(const Page *page);
void page_add_games(const Page *page);
