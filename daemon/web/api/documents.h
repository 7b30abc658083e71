/* What the routes read from the database. It runs on the reader's thread. */
#pragma once

#include <stdint.h>

#include "base/payload.h"
#include "store/store.h"

typedef enum {
    DOCUMENT_LIST,
    DOCUMENT_REPORT,
    DOCUMENT_REPORT_PAGE,
    DOCUMENT_MATCH,
    DOCUMENT_GAME,
} DocumentKind;

/* Fields that its kind does not use are zero. */
typedef struct {
    DocumentKind kind;
    const char *tournament;
    char language[16]; /* of a report */
    int match, first_game;
    int64_t game_id;
} Document;

Payload *document_read(Store *store, const Document *document, Error *error);
