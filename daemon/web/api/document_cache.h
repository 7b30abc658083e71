/* Answers requests for documents. Each is read once, off the main loop, for all who ask until it
 * changes; and nobody is given one that is older than the last change before they asked. */
#pragma once

#include "web/api/documents.h"
#include "web/http/request.h"

typedef struct DocumentCache DocumentCache;

DocumentCache *document_cache_open(const EventSet *event_set, Error *error);
/* It turns the loop until every request has been answered. Null is allowed. */
void document_cache_close(DocumentCache *cache);

void document_cache_send(DocumentCache *cache, HttpRequest *exchange, Document document);
/* Something of that tournament has changed in the database. */
void document_cache_outdate(DocumentCache *cache, const char *tournament);
