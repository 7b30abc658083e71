#include "config/workbook/xml.h"

#include <expat.h>
#include <stdlib.h>

enum { MAX_DEPTH = 64 };

typedef struct {
    XML_Parser parser;
    XmlVisitor visitor;
    Buffer text;
    int depth;
    bool is_stopped; /* expat may still call once or twice */
    Error *error;
} XmlReader;

static const char *without_prefix(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static void stop(XmlReader *reader) {
    reader->is_stopped = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes) {
    XmlReader *reader = context;
    const XmlVisitor *visitor = &reader->visitor;
    buffer_clear(&reader->text);
    if (reader->is_stopped || ++reader->depth > MAX_DEPTH ||
        (visitor->start &&
         !visitor->start(visitor->context, without_prefix(name), attributes, reader->error)))
        stop(reader);
}

static void on_end(void *context, const char *name) {
    XmlReader *reader = context;
    const XmlVisitor *visitor = &reader->visitor;
    reader->depth--;
    if (!reader->is_stopped && visitor->end &&
        !visitor->end(visitor->context, without_prefix(name), buffer_text(&reader->text),
                      reader->error))
        stop(reader);
    buffer_clear(&reader->text);
}

static void on_text(void *context, const char *text, int length) {
    buffer_add_bytes(&((XmlReader *)context)->text, text, (size_t)length);
}

/* No spreadsheet writes one, and its entities could make a small file endless. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset) {
    (void)name, (void)system, (void)public, (void)has_subset;
    stop(context);
}

/* All at once: given in pieces, expat reads a long tag again with each. */
static bool parse(const Buffer *file, XmlVisitor visitor, Error *error) {
    Error fault;
    error_set(&fault, ERROR_INPUT, "workbook-bad-xml");
    XmlReader reader = {.parser = XML_ParserCreate(NULL), .visitor = visitor, .error = &fault};
    if (!reader.parser)
        abort();
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    bool done = XML_Parse(reader.parser, file->data, (int)file->length, XML_TRUE) == XML_STATUS_OK;
    XML_ParserFree(reader.parser);
    buffer_free(&reader.text);
    if (!done)
        *error = fault;
    return done;
}

bool xml_read(Zip *zip, const char *path, XmlVisitor visitor, Error *error) {
    Buffer file = {0};
    bool done =
        zip_unpack(zip, path, &file, error) && (!file.length || parse(&file, visitor, error));
    buffer_free(&file);
    return done;
}

const char *xml_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (strcmp(without_prefix(attributes[0]), name) == 0)
            return attributes[1];
    return "";
}

bool xml_attribute_is_true(const char **attributes, const char *name) {
    const char *value = xml_attribute(attributes, name);
    return strcmp(value, "1") == 0 || strcmp(value, "true") == 0;
}
