/* What is known of a player besides his name, rating and club: a text of each kind, or null. */
#pragma once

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
