#include "config/workbook/workbook.h"

#include <jansson.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/path.h"
#include "config/workbook/xml.h"

enum { LONGEST_PATH = 255 };

struct Workbook {
    Zip zip;
    CellValues values;
    char **names, **paths; /* of the sheets */
};

/* The files that one file refers to. */
typedef struct {
    const char *source;
    json_t *by_kind; /* the path for a kind such as "styles" */
    json_t *sheets_by_id;
} Links;

static bool take_link(void *context, const char *name, const char **attributes, Error *error) {
    Links *links = context;
    const char *target = xml_attribute(attributes, "Target");
    const char *kind = path_name(xml_attribute(attributes, "Type"));
    if (strcmp(name, "Relationship") != 0 || strlen(target) > LONGEST_PATH)
        return true;
    int folder = *target == '/' ? 0 : (int)(path_name(links->source) - links->source);
    json_t *path = json_sprintf("%.*s%s", folder, links->source, target + (*target == '/'));
    if (strcmp(kind, "worksheet") == 0)
        json_object_set_new(links->sheets_by_id, xml_attribute(attributes, "Id"), path);
    else
        json_object_set_new(links->by_kind, kind, path);
    return json_object_size(links->by_kind) + json_object_size(links->sheets_by_id) <=
               ZIP_MAX_FILES ||
           error_set(error, ERROR_INPUT, "zip-too-many-files", ARG_NUMBER("limit", ZIP_MAX_FILES));
}

/* The links are to be freed either way. */
static bool links_read(Zip *zip, const char *source, Links *links, Error *error) {
    *links = (Links){source, json_object(), json_object()};
    const char *name = path_name(source);
    char *path = mem_format("%.*s_rels/%s.rels", (int)(name - source), source, name);
    bool done = xml_read(zip, path, (XmlVisitor){.start = take_link, .context = links}, error);
    free(path);
    return done;
}

static const char *linked(const json_t *paths, const char *key) {
    return json_string_value(json_object_get(paths, key));
}

static void links_free(Links *links) {
    json_decref(links->by_kind);
    json_decref(links->sheets_by_id);
}

typedef struct {
    Workbook *workbook;
    Links links;
} Contents;

static bool take_sheet(void *context, const char *name, const char **attributes, Error *error) {
    Contents *contents = context;
    Workbook *workbook = contents->workbook;
    workbook->values.counts_from_1904 |= xml_attribute_is_true(attributes, "date1904");
    const char *path = linked(contents->links.sheets_by_id, xml_attribute(attributes, "id"));
    if (strcmp(name, "sheet") != 0 || !path ||
        strcasestr(xml_attribute(attributes, "state"), "hidden"))
        return true;
    texts_add(&workbook->names, mem_text(xml_attribute(attributes, "name")));
    texts_add(&workbook->paths, mem_text(path));
    return workbook_sheet_count(workbook) <= WORKBOOK_MAX_SHEETS ||
           error_set(error, ERROR_INPUT, "workbook-too-many-sheets",
                     ARG_NUMBER("limit", WORKBOOK_MAX_SHEETS));
}

static bool read_contents(Workbook *workbook, const char *path, Error *error) {
    Zip *zip = &workbook->zip;
    Contents contents = {.workbook = workbook};
    bool done = links_read(zip, path, &contents.links, error) &&
                xml_read(zip, path, (XmlVisitor){.start = take_sheet, .context = &contents}, error);
    const char *texts = linked(contents.links.by_kind, "sharedStrings");
    const char *styles = linked(contents.links.by_kind, "styles");
    done = done && (!texts || values_read_texts(&workbook->values, zip, texts, error)) &&
           (!styles || values_read_styles(&workbook->values, zip, styles, error));
    links_free(&contents.links);
    return done;
}

static bool read_package(Workbook *workbook, Error *error) {
    Links package;
    bool done = links_read(&workbook->zip, "", &package, error);
    const char *main = linked(package.by_kind, "officeDocument");
    main = main ? main : "xl/workbook.xml";
    done = done && (strstr(main, ".bin") || read_contents(workbook, main, error));
    links_free(&package);
    return done && (workbook->names || error_set(error, ERROR_INPUT, "workbook-other-kind"));
}

/* An .xls begins so, and so does an .xlsx that has a password. */
static bool is_compound_file(const char *bytes, size_t length) {
    return length >= 4 && memcmp(bytes, "\xd0\xcf\x11\xe0", 4) == 0;
}

bool workbook_is_start(const char *bytes, size_t length) {
    return zip_is_start(bytes, length) || is_compound_file(bytes, length);
}

static bool advise(Error *error) {
    return error->kind == ERROR_INPUT && error_wrap(error, "workbook-not-read");
}

Workbook *workbook_open(const char *bytes, size_t length, Error *error) {
    Workbook *workbook = mem_new(1, sizeof *workbook);
    workbook->zip = (Zip){.bytes = bytes, .length = length, .limit = WORKBOOK_MAX_UNPACKED_BYTES};
    if (is_compound_file(bytes, length))
        error_set(error, ERROR_INPUT, "workbook-old-or-locked");
    else if (read_package(workbook, error))
        return workbook;
    advise(error);
    workbook_free(workbook);
    return NULL;
}

int workbook_sheet_count(const Workbook *workbook) {
    return texts_count(workbook->names);
}

const char *workbook_sheet_name(const Workbook *workbook, int index) {
    return workbook->names[index];
}

bool workbook_read_sheet(Workbook *workbook, int index, Worksheet *sheet, Error *error) {
    return worksheet_read(&workbook->zip, workbook->paths[index], &workbook->values, sheet,
                          error) ||
           advise(error);
}

void workbook_free(Workbook *workbook) {
    if (!workbook)
        return;
    values_free(&workbook->values);
    texts_free(workbook->names);
    texts_free(workbook->paths);
    free(workbook);
}
