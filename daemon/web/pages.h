/* The pages and their scripts and styles, which the build compiled into the program. */
#pragma once

#include "arbiter/support/embedded.h"
#include "web/http/request.h"

extern const EmbeddedFile web_page_files[]; /* of web/page */
extern const EmbeddedFile
    web_report_files[]; /* of report/page, which the pages share with reports */

void pages_send(HttpRequest *request, const EmbeddedFile *files, const char *name);
/* {"language", "languages", "texts"}: the texts of the query's `codes`, in the first language of
 * its `language` that there is a file for. */
void pages_send_words(HttpRequest *request);
/* The Content-Type that goes with a file's ending. */
const char *pages_type_of(const char *name);
