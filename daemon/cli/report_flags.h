/* The flags that choose a report's format and language. */
#pragma once

#include "cli/subcommand.h"
#include "report/report.h"

#define REPORT_FORMAT_FLAG \
    { "format", "FORMAT", "text (the default), json, csv, markdown, html or xlsx" }
#define LANGUAGE_FLAG \
    { "lang", "LANGUAGE", "of what people read: en (the default) or vi" }

/* `*language` lasts as long as the arguments. */
bool report_flags_read_language(const Arguments *arguments, const char **language, Error *error);
/* Both flags, for a report that goes to standard output. */
bool report_flags_read(const Arguments *arguments, ReportFormat *format, const char **language,
                       Error *error);
