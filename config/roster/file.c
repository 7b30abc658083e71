#include "config/roster/file.h"

#include <stdlib.h>

#include "base/file.h"
#include "config/roster/layout.h"
#include "config/spelling.h"
#include "config/workbook/workbook.h"

typedef enum { SHEET_EMPTY, SHEET_HAS_TEXT, SHEET_HAS_HEADER } SheetMerit;

static SheetMerit merit_of(const char *text) {
    RosterLayout layout;
    Error ignored;
    layout_find(text, "\t", &layout, &(int){0}, &ignored);
    bool has_people = layout.headings && layout.sheet.count > layout.first_row;
    sheet_free(&layout.sheet);
    return has_people ? SHEET_HAS_HEADER : *text ? SHEET_HAS_TEXT : SHEET_EMPTY;
}

/* The first with people under a header, since a cover page may come before it; or else the first
 * that is not empty. The caller frees its text, even after a failure. */
static bool choose_sheet(Workbook *workbook, int *index, Worksheet *chosen, Error *error) {
    SheetMerit best = SHEET_EMPTY;
    for (int i = 0; best != SHEET_HAS_HEADER && i < workbook_sheet_count(workbook); i++) {
        Worksheet next;
        if (!workbook_read_sheet(workbook, i, &next, error))
            return false;
        SheetMerit merit = merit_of(next.text);
        free(merit > best ? chosen->text : next.text);
        if (merit > best) {
            best = merit;
            *chosen = next;
            *index = i;
        }
    }
    if (!chosen->text)
        error_set(error, ERROR_INPUT, "workbook-empty");
    return chosen->text != NULL;
}

static void note_sheet(const Workbook *workbook, int index, const Worksheet *sheet,
                       Sentences *notes) {
    Buffer others = {0};
    for (int i = 0; i < workbook_sheet_count(workbook) && others.length < KIB; i++) {
        const char *name = workbook_sheet_name(workbook, i);
        if (i != index)
            buffer_format(&others, "%s\"%.*s\"", others.length ? ", " : "", spelling_excerpt(name),
                          name);
    }
    if (others.length)
        sentences_add(notes, "sheet-chosen",
                      ARG_EXCERPT("sheet", workbook_sheet_name(workbook, index)),
                      ARG_TEXT("others", others.data));
    if (sheet->hidden_rows)
        sentences_add(notes, "hidden-rows-read", ARG_NUMBER("count", sheet->hidden_rows));
    if (sheet->open_formulas)
        sentences_add(notes, "formulas-without-results", ARG_NUMBER("count", sheet->open_formulas));
    buffer_free(&others);
}

char *roster_file_text(const char *source, const char *encoding, const char *bytes, size_t length,
                       Sentences *notes, Error *error) {
    if (!workbook_is_start(bytes, length))
        return file_decode(source, encoding, bytes, length, error);
    Workbook *workbook = workbook_open(bytes, length, error);
    Worksheet sheet = {0};
    int index = 0;
    char *text = NULL;
    if (workbook && choose_sheet(workbook, &index, &sheet, error)) {
        note_sheet(workbook, index, &sheet, notes);
        text = file_decode(source, "UTF-8", sheet.text, strlen(sheet.text), error);
    } else {
        error_wrap(error, "in", ARG_TEXT("place", source));
    }
    free(sheet.text);
    workbook_free(workbook);
    return text;
}
