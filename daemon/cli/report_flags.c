#include "cli/report_flags.h"

#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "words/words.h"

/* For texts_free(). */
static char **language_tags(void) {
    char **tags = NULL;
    json_t *languages = words_languages();
    for (void *at = json_object_iter(languages); at; at = json_object_iter_next(languages, at))
        texts_add(&tags, mem_text(json_object_iter_key(at)));
    json_decref(languages);
    return tags;
}

bool report_flags_read_language(const Arguments *arguments, const char **language, Error *error) {
    *language = arguments_value(arguments, "lang", ENGLISH);
    if (words_have_language(*language))
        return true;
    /* Listing them reads every language's file, which only the refusal needs. */
    char **tags = language_tags();
    int choice = 0;
    bool done =
        arguments_choice(arguments, "lang", (const char *const *)tags, ENGLISH, &choice, error);
    texts_free(tags);
    return done;
}

bool report_flags_read(const Arguments *arguments, ReportFormat *format, const char **language,
                       Error *error) {
    int choice = 0;
    if (!arguments_choice(arguments, "format", report_format_names, "text", &choice, error))
        return false;
    *format = (ReportFormat)choice;
    if (*format == REPORT_XLSX && isatty(STDOUT_FILENO))
        return error_set(error, ERROR_INPUT, "workbook-to-terminal");
    return report_flags_read_language(arguments, language, error);
}
