/* What the text of a roster's cell says, in English or Vietnamese. */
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
    COLUMN_INTERNATIONAL_RATING, /* Swiss-Manager's two, for a list without a plain rating */
    COLUMN_NATIONAL_RATING,
    COLUMN_ID, /* these five are in the order of DetailKind */
    COLUMN_COUNTRY,
    COLUMN_SEX,
    COLUMN_BORN,
    COLUMN_CATEGORY,
    COLUMN_SCHOOL, /* either may stand in for the club */
    COLUMN_CLASS,
    COLUMN_GROUP,
    COLUMN_KINDS, /* also a column of no interest */
} RosterColumnKind;

/* A loose heading says more, as "FIDE rating" does, and so yields to a plain one. */
RosterColumnKind cell_heading(const char *cell, bool *is_loose);
/* Whether its letters and digits, without capitals, accents or what follows a bracket, fit one of
 * the patterns, which stand between bars. */
bool cell_says(const char *cell, const char *patterns);
bool cell_is_title(const char *cell);
bool cell_is_total(const char *cell);
/* A person's name that has the letters of a heading, title or total: Giai Nhân, Kỳ Thư. */
bool cell_is_lookalike(const char *cell);
/* A phone number or an e-mail address. */
bool cell_is_contact(const char *cell);
bool cell_is_number(const char *cell);
/* It is empty, a dash, or a word such as "n/a". */
bool cell_is_blank(const char *cell);
/* As a spreadsheet of any country writes it. Rounded; 0 for unrated, and -1 if it is no rating. */
int cell_rating(const char *cell);
