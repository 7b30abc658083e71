#include "config/workbook/values.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "arbiter/support/memory.h"
#include "config/workbook/xml.h"

/* Texts. */

/* XML cannot hold most control characters, so they are written as in _x000D_, and a real underscore
 * before such a run as _x005F_. Returns the character, or -1 if this is no such run. */
static int escaped_character(const char *at) {
    bool is_escape = strncmp(at, "_x00", 4) == 0 && isxdigit((unsigned char)at[4]) &&
                     isxdigit((unsigned char)at[5]) && at[6] == '_';
    long code = is_escape ? strtol(at + 4, NULL, 16) : -1;
    return code < 0x80 ? (int)code : -1;
}

static void add_on_one_line(Buffer *out, const char *text) {
    while (*text) {
        int escaped = escaped_character(text);
        int c = escaped >= 0 ? escaped : (unsigned char)*text;
        buffer_add_char(out, (char)(c < ' ' ? ' ' : c));
        text += escaped >= 0 ? strlen("_x000D_") : 1;
    }
}

void rich_text_start(RichText *rich, const char *element) {
    rich->in_phonetic |= strcmp(element, "rPh") == 0;
}

void rich_text_end(RichText *rich, const char *element, const char *text) {
    rich->in_phonetic &= strcmp(element, "rPh") != 0;
    if (!rich->in_phonetic && (strcmp(element, "t") == 0 || strcmp(element, "v") == 0))
        add_on_one_line(&rich->text, text);
}

typedef struct {
    CellValues *values;
    RichText rich;
} TextsReader;

static bool start_in_texts(void *context, const char *name, const char **attributes, Error *error) {
    (void)attributes, (void)error;
    rich_text_start(&((TextsReader *)context)->rich, name);
    return true;
}

static bool end_in_texts(void *context, const char *name, const char *text, Error *error) {
    (void)error;
    TextsReader *reader = context;
    Buffer *whole = &reader->rich.text;
    rich_text_end(&reader->rich, name, text);
    if (strcmp(name, "si") == 0) {
        numbers_add(&reader->values->text_starts, (int)reader->values->texts.length);
        buffer_add_bytes(&reader->values->texts, buffer_text(whole), whole->length + 1);
        buffer_clear(whole);
    }
    return true;
}

bool values_read_texts(CellValues *values, Zip *zip, const char *path, Error *error) {
    TextsReader reader = {.values = values};
    bool done = xml_read(zip, path, (XmlVisitor){start_in_texts, end_in_texts, &reader}, error);
    buffer_free(&reader.rich.text);
    return done;
}

/* Styles. */

enum { MAX_FORMATS = 4096 };

typedef struct {
    CellValues *values;
    bool is_date[MAX_FORMATS];
    bool in_cell_styles;
} StylesReader;

/* Such as dd/mm/yyyy. What is in quotes or brackets, or follows a backslash, is only decoration. */
static bool is_date_pattern(const char *at) {
    for (; *at && !strchr("dDyY", *at); at += *at != '\0')
        if (*at == '"' || *at == '[')
            at = strchrnul(at + 1, *at == '[' ? ']' : '"');
        else if (*at == '\\')
            at++;
    return *at != '\0';
}

static bool start_in_styles(void *context, const char *name, const char **attributes,
                            Error *error) {
    (void)error;
    StylesReader *reader = context;
    unsigned long format = strtoul(xml_attribute(attributes, "numFmtId"), NULL, 10);
    format = format < MAX_FORMATS ? format : 0;
    if (strcmp(name, "numFmt") == 0 && format)
        reader->is_date[format] = is_date_pattern(xml_attribute(attributes, "formatCode"));
    else if (strcmp(name, "cellXfs") == 0 || strcmp(name, "cellStyleXfs") == 0)
        reader->in_cell_styles = strcmp(name, "cellXfs") == 0;
    else if (strcmp(name, "xf") == 0 && reader->in_cell_styles)
        numbers_add(&reader->values->date_styles, reader->is_date[format]);
    return true;
}

bool values_read_styles(CellValues *values, Zip *zip, const char *path, Error *error) {
    /* The date formats that need no definition. */
    StylesReader reader = {
        .values = values,
        .is_date = {[14] = true, [15] = true, [16] = true, [17] = true, [22] = true}};
    return xml_read(zip, path, (XmlVisitor){.start = start_in_styles, .context = &reader}, error);
}

/* Cells. */

enum { DAYS_FROM_1900_TO_1970 = 25569, DAYS_FROM_1904_TO_1970 = 24107, DAYS_TO_9999 = 2957000 };

static char *show_date(const CellValues *values, double days) {
    days =
        floor(days) - (values->counts_from_1904 ? DAYS_FROM_1904_TO_1970 : DAYS_FROM_1900_TO_1970);
    time_t seconds = (time_t)days * 24 * 60 * 60;
    struct tm day = {0};
    gmtime_r(&seconds, &day);
    return mem_format("%d-%02d-%02d", day.tm_year + 1900, day.tm_mon + 1, day.tm_mday);
}

char *values_show(const CellValues *values, const char *type, long style, const char *value) {
    char *end;
    double number = strtod(value, &end);
    bool is_number = end > value && !*end;
    if (strcmp(type, "s") == 0)
        return is_number && number >= 0 && number < values->text_starts.count
                   ? mem_text(values->texts.data + values->text_starts.items[(int)number])
                   : NULL;
    if (strcmp(type, "b") == 0)
        return mem_text(number != 0 ? "TRUE" : "FALSE");
    if (!is_number || (*type && strcmp(type, "n") != 0))
        return mem_text(value);
    bool is_date =
        style >= 0 && style < values->date_styles.count && values->date_styles.items[style];
    /* A spreadsheet stores 17 digits, and shows 15. */
    return is_date && number >= 1 && number < (double)DAYS_TO_9999 ? show_date(values, number)
                                                                   : mem_format("%.15g", number);
}

void values_free(CellValues *values) {
    buffer_free(&values->texts);
    numbers_free(&values->text_starts);
    numbers_free(&values->date_styles);
}
