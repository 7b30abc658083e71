/* The HTML report while it is written, and its sections. Each section is a file of this folder, and
 * writes nothing where it has nothing to say. */
#pragma once

#include "arbiter/support/embedded.h"
#include "report/phrases.h"

/* The files of report/page/. */
extern const EmbeddedFile report_page_files[];

/* Owns its names and places. */
typedef struct {
    const Report *report;
    const Tournament *facts;
    FILE *out;
    char **names; /* by entry, escaped for text and for attributes */
    int *places;  /* by entry: its row in the standings, from 0 */
} Page;

Page page_new(const Report *report, FILE *out);
void page_free(Page *page);

void page_add(const Page *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* A user's text, escaped. */
void page_add_text(const Page *page, const char *text);
void page_open_section(const Page *page, const char *id, const char *heading);
/* A table that a keyboard, too, can scroll sideways. */
void page_open_table(const Page *page, const char *kind, const char *label);
void page_close_table(const Page *page);
/* A score as players write it, such as "4½". */
Phrase page_score(double points);
/* The class for a side's result: "won", "drawn", "lost" or "open". */
const char *page_outcome(const Match *match, int side);

/* The style and the script, with the policy that admits them and nothing else. */
void page_add_assets(const Page *page);
void page_add_header(const Page *page);
void page_add_standings(const Page *page);
void page_add_duel(const Page *page);
void page_add_crosstable(const Page *page);
void page_add_rounds(const Page *page);
void page_add_bracket(const Page *page);
void page_add_ratings(const Page *page);
void page_add_statistics(const Page *page);
void page_add_games(const Page *page);
