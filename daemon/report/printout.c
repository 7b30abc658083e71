#include "report/printout.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/text.h"

const char *const report_format_names[] = {"text", "json", "csv", "markdown", "html", "xlsx", NULL};

static char *printable(const char *text) {
    Buffer out = {0};
    if (text && *text)
        text_add_printable(&out, text, strlen(text));
    return out.data;
}

/* Each with its line end. */
static char *printable_lines(const char *text) {
    Buffer out = {0};
    if (text)
        text_add_lines(&out, "", text, strlen(text));
    return out.data;
}

Printout printout_new(const char *language, const char *title, const char *summary) {
    return (Printout){language, printable(title), printable(summary), 0, NULL};
}

void printout_add(Printout *printout, const char *heading, Grid grid, const char *note) {
    printout->tables = mem_append(printout->tables, printout->table_count, sizeof(PrintoutTable));
    printout->tables[printout->table_count++] = (PrintoutTable){
        heading && *heading ? printable(heading) : mem_text(""), grid, printable_lines(note)};
}

bool report_flush(FILE *out, Error *error) {
    return (fflush(out) == 0 && !ferror(out)) ||
           error_set(error, ERROR_SYSTEM, "report-not-written", ARG_TEXT("why", strerror(errno)));
}

bool printout_write(const Printout *printout, ReportFormat format, FILE *out, Error *error) {
    static void (*const render[])(const Printout *, FILE *) = {
        [REPORT_TEXT] = printout_render_text,
        [REPORT_CSV] = printout_render_csv,
        [REPORT_MARKDOWN] = printout_render_markdown,
        [REPORT_HTML] = printout_render_html,
    };
    assert(format != REPORT_JSON);
    if (format != REPORT_XLSX)
        render[format](printout, out);
    else if (!printout_render_xlsx(printout, out, error))
        return false;
    return report_flush(out, error);
}

void printout_free(Printout *printout) {
    for (int i = 0; i < printout->table_count; i++) {
        free(printout->tables[i].heading);
        grid_free(&printout->tables[i].grid);
        free(printout->tables[i].note);
    }
    free(printout->tables);
    free(printout->title);
    free(printout->summary);
    *printout = (Printout){0};
}
