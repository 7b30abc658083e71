#include "report/list.h"

#include "cli/cli.h"

static bool list(const Arguments *arguments, Error *error) {
    Store *store = store_open(arguments_database(arguments), STORE_READ, error);
    bool done = store &&
                (arguments_have(arguments, "json") ? list_write_json(store, LIST_ALL, stdout, error)
                                                   : list_write_text(store, stdout, error));
    store_close(store);
    return done;
}

const Subcommand list_subcommand = {
    .name = "list",
    .usage = "[--db PATH] [--json]",
    .summary = "List the tournaments of a database",
    .details = "The oldest comes first. It works while they are being played, and on a backup.",
    .flags = {DATABASE_FLAG, {"json", NULL, "print them as a JSON list"}},
    .run = list,
};
