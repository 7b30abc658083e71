/* What the heading of a roster's column says that the column holds. */
#pragma once

#include <stdbool.h>

/* The parts of a name are in the order in which they are joined. */
typedef enum {
    COLUMN_LEADING_NAME, /* an English first name, or a Vietnamese family name */
    COLUMN_MIDDLE_NAME,
    COLUMN_NAME, /* the whole, or what the other parts leave */
    COLUMN_TRAILING_NAME,
    COLUMN_FULL_NAME,
    COLUMN_RATING,
    COLUMN_CLUB,
    COLUMN_KINDS, /* also a column of no interest */
} ColumnKind;

typedef struct {
    ColumnKind kind;
    bool is_loose; /* it says more, as "FIDE rating" does, and so yields to a plain one */
} Heading;

Heading heading_read(const char *cell);
/* As "Total" or "Tổng cộng: 12 người". */
bool heading_is_total(const char *cell);
