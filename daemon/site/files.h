/* The files of the site: which there are, and what each holds. `publish` writes them all, and
 * `serve` the one that is asked for. The same contents always give the same bytes. */
#pragma once

#include "site/contents.h"
#include "site/html/page.h"

/* They are numbered from 0, each after those that it needs to be shown. */
int site_file_count(const Site *site);
Phrase site_file_address(const Site *site, int file);
/* -1 if no file has that address. */
int site_find_file(const Site *site, const char *address);
bool site_write_file(const Site *site, int file, SiteStyle style, FILE *out, Error *error);

/* The style and the script are the same for every site. False for any other address. */
bool site_write_constant(const char *address, FILE *out);
