/* What a workbook's cells show. A cell holds only a number, whose meaning is in two other files:
 * the texts that all sheets share, and the styles that make a number a date. */
#pragma once

#include "arbiter/support/numbers.h"
#include "base/zip.h"

/* A zeroed one is empty. */
typedef struct {
    Buffer texts;        /* each with its NUL */
    Numbers text_starts; /* in `texts` */
    Numbers date_styles; /* for each style, whether it shows a date */
    bool counts_from_1904;
} CellValues;

/* A text, which comes in runs. A zeroed one is empty. */
typedef struct {
    Buffer text;
    bool in_phonetic; /* a guide to its sound, which the cell does not show */
} RichText;

/* Both are told of every element. Control characters become spaces. */
void rich_text_start(RichText *rich, const char *element);
void rich_text_end(RichText *rich, const char *element, const char *text);

bool values_read_texts(CellValues *values, Zip *zip, const char *path, Error *error);
bool values_read_styles(CellValues *values, Zip *zip, const char *path, Error *error);
/* To free(); null if there is no such shared text. A date is written 2030-05-17. */
char *values_show(const CellValues *values, const char *type, long style, const char *value);
void values_free(CellValues *values);
