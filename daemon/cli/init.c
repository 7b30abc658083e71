/* gomokud init: a commented tournament file to start from. */
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "base/log.h"
#include "base/path.h"
#include "cli/cli.h"
#include "config/draft.h"
#include "config/spelling.h"
#include "config/template.h"
#include "engine/discover.h"
#include "engine/folder.h"
#include "engine/process.h"
#include "engine/sandbox/command.h"
#include "submission/build.h"

/* A folder of that name is taken for its contents, and is left as it is. */
static void unpack_beside(const char *archive, const char *base) {
    char *folder = mem_format("%.*s", (int)discover_archive_stem(archive), archive);
    char *database = path_join(base, "gomokud.db");
    Build build = {archive, folder, database, .engine = &(EngineConfig){0}};
    Buffer log = {0};
    Error error;
    if (access(folder, F_OK) != 0 && !(sandbox_check(&error) && build_run(&build, &log, &error))) {
        if (log.length)
            log_line("%s", log.data);
        log_say("archive-left-out", ARG_TEXT("path", archive),
                ARG_SENTENCE("cause", &error.sentence));
        if (folder_empty(folder))
            rmdir(folder);
    }
    buffer_free(&log);
    free(database);
    free(folder);
}

static char *first_version_line(const char *path) {
    Buffer line = {0};
    buffer_add(&line, "first_version = ");
    ini_write_text(&line, path);
    return buffer_take(&line);
}

/* Gives each engine's name and the lines of its section, for pairs_free(). An archive becomes
 * an author's first version if the template has authors; otherwise it is unpacked and built, in the
 * sandbox, into a folder beside it. */
static bool list_folder_engines(const char *folder, const char *base, const TemplateTerms *terms,
                                Pairs *sections, Error *error) {
    Pairs archives = discover_archives(folder), engines = {0};
    process_prepare_signals();
    for (const Pair *archive = archives.items; archive < archives.items + archives.count; archive++)
        if (terms->takes_submissions)
            pairs_set(sections, archive->key, first_version_line(archive->value));
        else
            unpack_beside(archive->value, base);
    bool done = discover_engines(folder, base, &terms->game, &engines, error) || sections->count;
    for (const Pair *engine = engines.items; engine < engines.items + engines.count; engine++)
        if (!pairs_find(sections, engine->key))
            pairs_set(sections, engine->key,
                      mem_format("command = %s%s", engine->value,
                                 pairs_find(&archives, engine->key) ? "\nsandbox = yes" : ""));
    pairs_free(&engines);
    pairs_free(&archives);
    return done;
}

static bool refuse_kind(const char *kind, Error *error) {
    Sentence hint = spelling_suggestion(kind, template_names);
    Sentence allowed = spelling_alternatives(template_names);
    return error_set(error, ERROR_INPUT, "value-not-allowed", ARG_TEXT("key", "KIND"),
                     ARG_EXCERPT("value", kind), ARG_SENTENCE("hint", &hint),
                     ARG_SENTENCE("allowed", &allowed));
}

static bool refuse_writing(const char *path, ErrorKind kind, Error *error) {
    if (errno == EEXIST)
        return error_set(error, kind, "file-exists", ARG_TEXT("path", path));
    return path_error(error, kind, path);
}

static bool write_new_file(const char *path, const char *text, Error *error) {
    if (strcmp(path, "-") == 0)
        return fputs(text, stdout) >= 0 || error_set(error, ERROR_SYSTEM, "cannot-write-output",
                                                     ARG_TEXT("why", strerror(errno)));
    FILE *file = fopen(path, "wxe");
    if (!file)
        return refuse_writing(path, ERROR_INPUT, error);
    bool written = fputs(text, file) >= 0;
    if (fclose(file) != 0 || !written)
        return refuse_writing(path, ERROR_SYSTEM, error);
    return true;
}

/* One that is there may be somebody's work by now. */
static bool write_starters(const char *base, Error *error) {
    bool done = true;
    for (const EmbeddedFile *starter = config_starters; done && starter->name; starter++) {
        char *path = path_join(base, starter->name);
        if (!path_is_file(path) && (done = write_new_file(path, starter->text, error)))
            log_say("starter-written", ARG_TEXT("path", starter->name));
        free(path);
    }
    return done;
}

static bool write_template(const char *kind, const char *path, const char *base,
                           const char *engine_folder, Error *error) {
    Pairs engines = {0};
    char *text = NULL;
    TemplateTerms terms = template_terms(kind);
    if (!engine_folder || list_folder_engines(engine_folder, base, &terms, &engines, error))
        if (!(text = template_fill(kind, &engines, path, base, error)))
            error_wrap(error, "template-not-written", ARG_NUMBER("count", engines.count));
    bool done = text && write_new_file(path, text, error);
    if (done && strcmp(path, "-") != 0) {
        log_say("template-written", ARG_TEXT("path", path));
        done = !terms.takes_submissions || write_starters(base, error);
    }
    pairs_free(&engines);
    free(text);
    return done;
}

static bool init(const Arguments *arguments, Error *error) {
    int index = names_find(template_names, arguments_word(arguments, 0));
    if (index < 0)
        return refuse_kind(arguments_word(arguments, 0), error);
    const char *kind = template_names[index], *given = arguments_word(arguments, 1);
    char *path = given ? mem_text(given) : mem_format("%s.ini", kind);
    char *copy = mem_text(path), *base = realpath(dirname(copy), NULL);
    bool done =
        base ? write_template(kind, path, base, arguments_value(arguments, "engines", NULL), error)
             : refuse_writing(path, ERROR_INPUT, error);
    free(base);
    free(copy);
    free(path);
    return done;
}

const Subcommand init_subcommand = {
    .name = "init",
    .usage = "KIND [FILE.ini] [--engines FOLDER]",
    .summary = "Write a commented tournament file to start from",
    .details = "KIND is one of:\n"
               "  match        a match between engines\n"
               "  sprt         a test of whether one engine is stronger than another\n"
               "  gomocup      a league of engines under Gomocup's conditions\n"
               "  course       a ladder of engines that authors send in, and two starter engines\n"
               "  caro         an evening of plain caro, on phones\n"
               "  renju-swiss  a renju Swiss for a club\n\n"
               "The file is KIND.ini unless one is named, and - is standard output. An existing\n"
               "file is never overwritten.",
    .min_words = 1,
    .max_words = 2,
    .flags = {{"engines", "FOLDER",
               "enter each pbrain-*, .py, .jar and .exe there, and one from each folder or zip"}},
    .run = init,
};
