/* Answers requests for documents. Each is read once, off the main loop, for all who ask until it
 * changes; and nobody is given one that is older than the last change before they asked. */
#pragma once

#include "web/documents.h"
#include "web/exchange.h"

typedef struct Library Library;

Library *library_open(const Club *club, Error *error);
/* It turns the loop until every request has been answered. Null is allowed. */
void library_close(Library *library);

void library_send(Library *library, Exchange *exchange, Document document);
/* Something of that tournament has changed in the database. */
void library_outdate(Library *library, const char *tournament);
