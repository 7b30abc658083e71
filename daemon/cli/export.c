#include "report/export.h"

#include "cli/cli.h"
#include "cli/output.h"

static bool export_to(const char *path, Store *store, TournamentId id, ExportFormat format,
                      Error *error) {
    if (path && store_uses_file(store, path))
        return error_input(error, "--out %s would overwrite the database; name another file", path);
    Output output;
    if (!output_open(&output, path, error))
        return false;
    bool complete = export_write(store, id, format, output.stream, error);
    return output_close(&output, complete, error);
}

static bool run_export(const Arguments *arguments, Error *error) {
    int format = 0;
    if (!arguments_choice(arguments, "format", export_format_names, NULL, &format, error))
        return false;
    const char *path = arguments_value(arguments, "out", NULL);
    Store *store = store_open(arguments_database(arguments), STORE_READ, error);
    TournamentId id = 0;
    bool done = store && store_pick_tournament(store, arguments_word(arguments, 0), &id, error) &&
                export_to(path, store, id, (ExportFormat)format, error);
    store_close(store);
    return done;
}

const Subcommand export_subcommand = {
    .name = "export",
    .usage = "[--db PATH] [TOURNAMENT] --format jsonl [--out PATH]",
    .summary = "Write a tournament's games",
    .details = "It works while the tournament is being played. TOURNAMENT may be left out where\n"
               "the database holds only one.",
    .max_words = 1,
    .flags = {DATABASE_FLAG,
              {"format", "FORMAT", "jsonl: one JSON record a line"},
              {"out", "PATH", "the file to write (default: standard output)"}},
    .run = run_export,
};
