/* Answers requests for documents. Each is read once, off the main loop, for all who ask until it
 * changes; and nobody is given one that is older than the last change before they asked. */
#pragma once

#include "store/reader.h"
#include "web/api/documents.h"
#include "web/http/request.h"

typedef struct DocumentCache DocumentCache;

DocumentCache *document_cache_new(Reader *reader);
/* Once the reader has stopped. */
void document_cache_free(DocumentCache *cache);

/* Whether the reader takes more work for that role. Some is kept for those with a token. */
bool document_cache_has_room(const DocumentCache *cache, Role role);
void document_cache_send(DocumentCache *cache, HttpRequest *request, Document document);
/* Something of that tournament, or of any for null, has changed in the database. */
void document_cache_outdate(DocumentCache *cache, const char *tournament);
/* People's results have changed, and with them the ratings in other tournaments' reports. */
void document_cache_outdate_ratings(DocumentCache *cache);
