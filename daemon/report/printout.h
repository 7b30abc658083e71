/* Tables under a title, such as a season or a rating list, and the function of each format that
 * lays them out. A Printout owns all that it points to, except its language. */
#pragma once

#include "arbiter/support/error.h"
#include "report/formats/grid.h"

typedef enum {
    REPORT_TEXT,
    REPORT_JSON,
    REPORT_CSV,
    REPORT_MARKDOWN,
    REPORT_HTML,
    REPORT_XLSX
} ReportFormat;
extern const char *const report_format_names[];

typedef struct {
    char *heading;
    Grid grid;
    char *note; /* sentences under the table, or null */
} PrintoutTable;

typedef struct {
    const char *language;
    char *title;
    char *summary; /* one line, or null */
    int table_count;
    PrintoutTable *tables;
} Printout;

/* These two take plain texts, which may hold a user's. The grid is taken over. Of one that has no
 * rows, only the note is shown. */
Printout printout_new(const char *language, const char *title, const char *summary);
void printout_add(Printout *printout, const char *heading, Grid grid, const char *note);
/* In any format but JSON. CSV has the first table alone. */
bool printout_write(const Printout *printout, ReportFormat format, FILE *out, Error *error);
void printout_free(Printout *printout);

void printout_render_text(const Printout *printout, FILE *out);
void printout_render_csv(const Printout *printout, FILE *out);
void printout_render_markdown(const Printout *printout, FILE *out);
void printout_render_html(const Printout *printout, FILE *out);
bool printout_render_xlsx(const Printout *printout, FILE *out, Error *error);

/* Fails if anything could not be written. */
bool report_flush(FILE *out, Error *error);
