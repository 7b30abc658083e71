/* What the routes read from the database. It runs on the reader's thread. */
#pragma once

#include <stdint.h>

#include "base/payload.h"
#include "report/report.h"

typedef enum {
    DOCUMENT_LIST,
    DOCUMENT_CHALLENGES,  /* the tournaments that the list leaves out */
    DOCUMENT_PEOPLE,      /* whom a member can challenge */
    DOCUMENT_REPORT,      /* a `match` is the last of the few that a ladder's then has */
    DOCUMENT_REPORT_PAGE, /* for people, in its format and language */
    DOCUMENT_MATCH,
    DOCUMENT_PAUSED,
    DOCUMENT_RESULTS, /* it has a part for each entry */
    DOCUMENT_GAME,
    DOCUMENT_SEASONS,
    DOCUMENT_SEASON,
} DocumentKind;

/* Fields that its kind does not use are zero. */
typedef struct {
    DocumentKind kind;
    const char *tournament;
    const char *season;
    ReportFormat format; /* of a season, or of a report for people */
    char language[16];   /* of a report */
    int match, first_game;
    int64_t game_id;
} Document;

/* A document has one, unless its kind says otherwise. */
typedef struct {
    int count;
    Payload **items;
    size_t size; /* of them all */
} DocumentParts;

bool document_read(Store *store, const Document *document, DocumentParts *parts, Error *error);
void document_parts_free(DocumentParts *parts);
