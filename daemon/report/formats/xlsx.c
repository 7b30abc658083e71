/* A workbook with a sheet for each table. The headings are in the first row, where sorting and
 * filtering expect them, and the title and the notes follow the table. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include "arbiter/support/memory.h"
#include "base/library.h"
#include "report/printout.h"

/* clang-format off */
#define EACH_FUNCTION(apply)            \
    apply(workbook_new)                 \
    apply(workbook_add_worksheet)       \
    apply(workbook_validate_sheet_name) \
    apply(workbook_add_format)          \
    apply(workbook_close)               \
    apply(format_set_bold)              \
    apply(format_set_bottom)            \
    apply(format_set_align)             \
    apply(worksheet_write_string)       \
    apply(worksheet_write_number)       \
    apply(worksheet_set_column)         \
    apply(worksheet_freeze_panes)       \
    apply(worksheet_repeat_rows)        \
    apply(worksheet_fit_to_pages)       \
    apply(lxw_strerror)
/* clang-format on */

static struct { EACH_FUNCTION(LIBRARY_POINTER) } lib;
static const LibraryFunction functions[] = {EACH_FUNCTION(LIBRARY_FUNCTION){0}};
static Library library = {"libxlsxwriter.so." LXW_SOVERSION, functions, false};

enum { PADDING = 2, WIDEST_COLUMN = 60, ALIGNMENTS = ALIGN_RIGHT + 1 };

typedef struct {
    lxw_workbook *workbook;
    lxw_worksheet *sheet;
    lxw_format *headings[ALIGNMENTS], *cells[ALIGNMENTS], *title;
    lxw_error failure; /* the first */
} WorkbookWriter;

static void check(WorkbookWriter *book, lxw_error result) {
    book->failure = book->failure ? book->failure : result;
}

static void add_formats(WorkbookWriter *book) {
    for (Alignment side = ALIGN_LEFT; side <= ALIGN_RIGHT; side++) {
        uint8_t align = side == ALIGN_LEFT ? LXW_ALIGN_LEFT : LXW_ALIGN_RIGHT;
        book->cells[side] = lib.workbook_add_format(book->workbook);
        book->headings[side] = lib.workbook_add_format(book->workbook);
        lib.format_set_align(book->cells[side], align);
        lib.format_set_align(book->headings[side], align);
        lib.format_set_bold(book->headings[side]);
        lib.format_set_bottom(book->headings[side], LXW_BORDER_THIN);
    }
    book->title = lib.workbook_add_format(book->workbook);
    lib.format_set_bold(book->title);
}

/* A string is never run as a formula, whatever it starts with. */
static void write_text(WorkbookWriter *book, int row, int column, const char *text,
                       lxw_format *format) {
    check(book,
          lib.worksheet_write_string(book->sheet, (lxw_row_t)row, (lxw_col_t)column, text, format));
}

static void write_cell(WorkbookWriter *book, const Grid *grid, int cell) {
    int row = cell / grid->column_count, column = cell % grid->column_count;
    Alignment side = grid->alignments[column];
    double number = grid_number(grid, cell);
    if (isfinite(number))
        check(book, lib.worksheet_write_number(book->sheet, (lxw_row_t)row, (lxw_col_t)column,
                                               number, NULL));
    else if (!row || *grid->cells[cell])
        write_text(book, row, column, grid->cells[cell],
                   (row ? book->cells : book->headings)[side]);
}

static void fit_columns(WorkbookWriter *book, const Grid *grid) {
    int *widths = grid_measure(grid);
    for (int i = 0; i < grid->column_count; i++)
        check(book, lib.worksheet_set_column(book->sheet, (lxw_col_t)i, (lxw_col_t)i,
                                             fmin(widths[i] + PADDING, WIDEST_COLUMN), NULL));
    free(widths);
}

static void write_notes(WorkbookWriter *book, const Printout *printout, const char *note, int row) {
    write_text(book, row++, 0, printout->title, book->title);
    if (printout->summary)
        write_text(book, row++, 0, printout->summary, NULL);
    char *lines = mem_text(note), *rest = lines;
    for (char *line; (line = strsep(&rest, "\n"));)
        write_text(book, row++, 0, line, NULL);
    free(lines);
}

/* A heading that Excel does not allow as a sheet's name gives way to "Sheet2". */
static void write_sheet(WorkbookWriter *book, const Printout *printout,
                        const PrintoutTable *table) {
    const Grid *grid = &table->grid;
    bool can_name = *table->heading && lib.workbook_validate_sheet_name(
                                           book->workbook, table->heading) == LXW_NO_ERROR;
    book->sheet = lib.workbook_add_worksheet(book->workbook, can_name ? table->heading : NULL);
    if (!book->sheet) {
        check(book, LXW_ERROR_SHEETNAME_ALREADY_USED);
        return;
    }
    for (int i = 0; i < grid->cell_count; i++)
        write_cell(book, grid, i);
    write_notes(book, printout, table->note, grid->cell_count / grid->column_count + 1);
    fit_columns(book, grid);
    lib.worksheet_freeze_panes(book->sheet, 1, 0);
    lib.worksheet_repeat_rows(book->sheet, 0, 0);
    lib.worksheet_fit_to_pages(book->sheet, 1, 0);
}

static lxw_error write_workbook(const Printout *printout, const char *path) {
    WorkbookWriter book = {.workbook = lib.workbook_new(path)};
    if (!book.workbook)
        return LXW_ERROR_MEMORY_MALLOC_FAILED;
    add_formats(&book);
    for (int i = 0; i < printout->table_count; i++)
        if (!i || grid_has_rows(&printout->tables[i].grid))
            write_sheet(&book, printout, &printout->tables[i]);
    check(&book, lib.workbook_close(book.workbook));
    return book.failure;
}

static bool refuse(const char *why, Error *error) {
    return error_set(error, ERROR_SYSTEM, "report-not-written", ARG_TEXT("why", why));
}

static bool copy(int descriptor, FILE *out, Error *error) {
    char block[BUFSIZ];
    ssize_t count;
    while ((count = read(descriptor, block, sizeof block)) > 0)
        fwrite(block, 1, (size_t)count, out);
    return count == 0 || refuse(strerror(errno), error);
}

/* The library writes only to a path where it can seek, so it is given that of a file in memory. */
bool printout_render_xlsx(const Printout *printout, FILE *out, Error *error) {
    if (!library_load(&library, error))
        return false;
    int descriptor = memfd_create("workbook", MFD_CLOEXEC);
    if (descriptor < 0)
        return refuse(strerror(errno), error);
    char *path = mem_format("/proc/self/fd/%d", descriptor);
    lxw_error failure = write_workbook(printout, path);
    bool done = failure ? refuse(lib.lxw_strerror(failure), error) : copy(descriptor, out, error);
    free(path);
    close(descriptor);
    return done;
}
