/* One XML file of a workbook, an element at a time. Names lack their prefixes. */
#pragma once

#include "base/zip.h"

/* Either function may be null. One that returns false has set the error, and ends the reading. */
typedef struct {
    bool (*start)(void *context, const char *name, const char **attributes, Error *error);
    /* `text` is what has come since the last tag. */
    bool (*end)(void *context, const char *name, const char *text, Error *error);
    void *context;
} XmlVisitor;

/* A file that the archive lacks has no elements. */
bool xml_read(Zip *zip, const char *path, XmlVisitor visitor, Error *error);
/* "" if there is none. */
const char *xml_attribute(const char **attributes, const char *name);
bool xml_attribute_is_true(const char **attributes, const char *name);
