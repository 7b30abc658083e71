/* What is known of an event and of its players, and has no part in pairing or scoring. */
#pragma once

#include "arbiter/support/date.h"

/* Each may be 0 or null. It borrows its texts. */
typedef struct {
    Date date, end_date;
    const char *place, *arbiter;
    bool is_date_given; /* or else it is the day of the first result */
    bool is_unrated;
} EventDetails;

/* A player has a text of each kind, or null. */
typedef enum {
    DETAIL_ID, /* given by a school or a federation */
    DETAIL_COUNTRY,
    DETAIL_SEX,  /* "M" or "F" */
    DETAIL_BORN, /* "2014-03-09" or "2014". It is never published */
    DETAIL_CATEGORY,
    DETAIL_KINDS,
} DetailKind;
extern const char *const detail_names[]; /* their keys */

/* Fills `to`, without freeing what it held. */
void details_copy(char *to[DETAIL_KINDS], char *const from[DETAIL_KINDS]);
void details_free(char *details[DETAIL_KINDS]);
