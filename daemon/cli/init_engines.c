#include "cli/init_engines.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/path.h"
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

static bool is_named(const Pairs *pairs, const char *name) {
    for (int i = 0; i < pairs->count; i++)
        if (strcmp(pairs->items[i].key, name) == 0)
            return true;
    return false;
}

static void add_section(Pairs *sections, const char *name, char *lines) {
    sections->items = mem_append(sections->items, sections->count, sizeof(Pair));
    sections->items[sections->count++] = (Pair){mem_text(name), lines};
}

bool init_list_engines(const char *folder, const char *base, const TemplateTerms *terms,
                       Pairs *sections, Error *error) {
    Pairs archives = discover_archives(folder), engines = {0};
    process_prepare_signals();
    for (const Pair *archive = archives.items; archive < archives.items + archives.count; archive++)
        if (terms->takes_submissions)
            add_section(sections, archive->key, mem_format("first_version = %s", archive->value));
        else
            unpack_beside(archive->value, base);
    bool done = discover_engines(folder, base, &terms->game, &engines, error) || sections->count;
    for (const Pair *engine = engines.items; engine < engines.items + engines.count; engine++)
        if (!is_named(sections, engine->key))
            add_section(sections, engine->key,
                        mem_format("command = %s%s", engine->value,
                                   is_named(&archives, engine->key) ? "\nsandbox = yes" : ""));
    discover_free(&engines);
    discover_free(&archives);
    return done;
}
