#include "config/workbook/worksheet.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "config/workbook/xml.h"

enum { MAX_ROWS = 1 << 20, MAX_COLUMNS = 1 << 14 }; /* those of Excel */

typedef struct {
    int count;
    char **cells; /* null where empty */
} WorksheetRow;

/* From 1; 0 where it is not stated. */
typedef struct {
    long row, column;
} CellPlace;

typedef struct {
    const CellValues *values;
    Worksheet *sheet;
    int row_count;
    WorksheetRow *rows;
    size_t size; /* about that of the text */

    /* The cell that is being read. */
    CellPlace place;
    char type[16];
    long style;
    bool is_hidden, is_formula;
    RichText value;
} WorksheetReader;

/* Such as B12. */
static CellPlace place_named(const char *name) {
    CellPlace place = {0};
    for (; isalpha((unsigned char)*name) && place.column <= MAX_COLUMNS; name++)
        place.column = 26 * place.column + toupper((unsigned char)*name) - 'A' + 1;
    place.row = strtol(name, NULL, 10);
    return place;
}

static bool check_place(CellPlace place, Error *error) {
    return (place.row >= 1 && place.row <= MAX_ROWS && place.column >= 1 &&
            place.column <= MAX_COLUMNS) ||
           error_set(error, ERROR_INPUT, "workbook-bad-xml");
}

static bool grow_by(WorksheetReader *reader, size_t bytes, Error *error) {
    reader->size += bytes;
    return reader->size <= WORKSHEET_MAX_BYTES ||
           error_set(error, ERROR_INPUT, "worksheet-too-large",
                     ARG_NUMBER("limit", WORKSHEET_MAX_BYTES >> 20));
}

static const char *cell_at(const WorksheetReader *reader, CellPlace place) {
    const WorksheetRow *row = place.row <= reader->row_count ? &reader->rows[place.row - 1] : NULL;
    return row && place.column <= row->count ? row->cells[place.column - 1] : NULL;
}

/* Takes the text over. */
static bool set_cell(WorksheetReader *reader, CellPlace place, char *text, Error *error) {
    size_t bytes = strlen(text);
    for (; reader->row_count < place.row; reader->row_count++, bytes++)
        reader->rows = mem_append(reader->rows, reader->row_count, sizeof *reader->rows);
    WorksheetRow *row = &reader->rows[place.row - 1];
    for (; row->count < place.column; row->count++, bytes++)
        row->cells = (char **)mem_append((void *)row->cells, row->count, sizeof *row->cells);
    free(row->cells[place.column - 1]);
    row->cells[place.column - 1] = text;
    return grow_by(reader, bytes, error);
}

/* Such as a club's name beside all its players. */
static bool fill_merged(WorksheetReader *reader, const char *range, Error *error) {
    CellPlace place = place_named(range);
    const char *colon = strchr(range, ':');
    long last = colon ? place_named(colon + 1).row : 0;
    if (!check_place(place, error))
        return false;
    const char *text = cell_at(reader, place);
    bool fits = true;
    while (fits && text && ++place.row <= last && place.row <= reader->row_count)
        fits = reader->rows[place.row - 1].count ? set_cell(reader, place, mem_text(text), error)
                                                 : grow_by(reader, 1, error);
    return fits;
}

/* A row or a cell that does not say where it is follows the last. */
static bool start_element(void *context, const char *name, const char **attributes, Error *error) {
    WorksheetReader *reader = context;
    CellPlace stated = place_named(xml_attribute(attributes, "r"));
    rich_text_start(&reader->value, name);
    reader->is_formula |= strcmp(name, "f") == 0;
    if (strcmp(name, "row") == 0) {
        reader->place = (CellPlace){stated.row ? stated.row : reader->place.row + 1, 0};
        reader->is_hidden = xml_attribute_is_true(attributes, "hidden");
        return check_place((CellPlace){reader->place.row, 1}, error);
    }
    if (strcmp(name, "c") == 0) {
        reader->place.column = stated.column ? stated.column : reader->place.column + 1;
        snprintf(reader->type, sizeof reader->type, "%s", xml_attribute(attributes, "t"));
        reader->style = strtol(xml_attribute(attributes, "s"), NULL, 10);
        reader->is_formula = false;
        buffer_clear(&reader->value.text);
    }
    return strcmp(name, "mergeCell") != 0 ||
           fill_merged(reader, xml_attribute(attributes, "ref"), error);
}

static bool end_cell(WorksheetReader *reader, Error *error) {
    if (!reader->value.text.length) {
        reader->sheet->open_formulas += reader->is_formula && strcmp(reader->type, "str") != 0;
        return true;
    }
    if (!check_place(reader->place, error))
        return false;
    char *text = values_show(reader->values, reader->type, reader->style, reader->value.text.data);
    if (!text)
        return error_set(error, ERROR_INPUT, "workbook-bad-xml");
    size_t blanks = strspn(text, " ");
    if (!text[blanks]) {
        free(text);
        return grow_by(reader, blanks, error);
    }
    reader->sheet->hidden_rows += reader->is_hidden;
    reader->is_hidden = false;
    return set_cell(reader, reader->place, text, error);
}

static bool end_element(void *context, const char *name, const char *text, Error *error) {
    WorksheetReader *reader = context;
    rich_text_end(&reader->value, name, text);
    return strcmp(name, "c") != 0 || end_cell(reader, error);
}

static void add_cell(Buffer *out, const char *text) {
    if (!strpbrk(text, "\",;|") && !marks_quote_length(text)) {
        buffer_add(out, text);
        return;
    }
    buffer_add_char(out, '"');
    for (; *text; text++)
        buffer_add_bytes(out, (char[]){*text, '"'}, *text == '"' ? 2 : 1);
    buffer_add_char(out, '"');
}

/* Frees the rows. */
static char *take_text(WorksheetReader *reader) {
    Buffer text = {0};
    for (int i = 0; i < reader->row_count; i++) {
        WorksheetRow *row = &reader->rows[i];
        for (int column = 0; column < row->count; column++) {
            buffer_add(&text, column ? "\t" : "");
            add_cell(&text, row->cells[column] ? row->cells[column] : "");
            free(row->cells[column]);
        }
        buffer_add_char(&text, '\n');
        free((void *)row->cells);
    }
    free(reader->rows);
    return buffer_take(&text);
}

bool worksheet_read(Zip *zip, const char *path, const CellValues *values, Worksheet *sheet,
                    Error *error) {
    *sheet = (Worksheet){0};
    WorksheetReader reader = {.values = values, .sheet = sheet};
    size_t before = zip->unpacked;
    bool done = xml_read(zip, path, (XmlVisitor){start_element, end_element, &reader}, error) &&
                (zip->unpacked > before || error_set(error, ERROR_INPUT, "workbook-bad-xml"));
    char *text = take_text(&reader);
    buffer_free(&reader.value.text);
    if (done)
        sheet->text = text;
    else
        free(text);
    return done;
}
