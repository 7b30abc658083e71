/* An .xlsx workbook, which is a zip of XML files. It knows nothing of what its cells mean. Errors
 * lack their place. */
#pragma once

#include "config/workbook/worksheet.h"

enum { WORKBOOK_MAX_SHEETS = 256, WORKBOOK_MAX_UNPACKED_BYTES = 32 << 20 };

typedef struct Workbook Workbook;

/* Whether the bytes begin as a spreadsheet's own file does, even one that cannot be read here. */
bool workbook_is_start(const char *bytes, size_t length);
/* It borrows the bytes. */
Workbook *workbook_open(const char *bytes, size_t length, Error *error);
/* Hidden sheets and charts are not among them. There is at least one. */
int workbook_sheet_count(const Workbook *workbook);
const char *workbook_sheet_name(const Workbook *workbook, int index);
bool workbook_read_sheet(Workbook *workbook, int index, Worksheet *sheet, Error *error);
/* Null is allowed. */
void workbook_free(Workbook *workbook);
