/* The HTML report while it is written, and its sections. Each section is a file of this folder, and
 * writes nothing where it has nothing to say. */
#pragma once

#include "arbiter/support/embedded.h"
#include "report/phrases.h"
#include "report/printout.h"

/* The files of report/page/. */
extern const EmbeddedFile report_page_files[];

/* Owns its names and places. One that is not about a tournament has only `language` and `out`. */
typedef struct {
    const Report *report;
    const Tournament *facts;
    const char *language;
    FILE *out;
    char **names; /* by entry, escaped for text and for attributes */
    int *places;  /* by entry: its row in the standings, from 0 */
} Page;

Page page_new(const Report *report, FILE *out);
void page_free(Page *page);

/* From the start of the document to that of its body; and from the end of <main> on. */
void page_open(const Page *page, const char *title);
void page_close(const Page *page);

void page_add(const Page *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* A user's text, escaped. */
void page_add_text(const Page *page, const char *text);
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
/* A whole document. */
void page_add_printout(const Page *page, const Printout *printout);
/* A score as players write it, such as "4½". */
Phrase page_score(double points);
/* The class for a side's result: "won", "drawn", "lost" or "open". */
const char *page_outcome(const Match *match, int side);

void page_add_standings(const Page *page);
void page_add_duel(const Page *page);
void page_add_crosstable(const Page *page);
void page_add_rounds(const Page *page);
void page_add_bracket(const Page *page);
void page_add_ratings(const Page *page);
void page_add_statistics(const Page *page);
void page_add_games(const Page *page);
