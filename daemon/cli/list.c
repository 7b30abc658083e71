#include "report/list.h"

#include "cli/cli.h"

static bool list(const Arguments *arguments, Error *error) {
    Store *store = store_open(arguments_database(arguments), STORE_READ, error);
    ListPart part = arguments_have(arguments, "challenges") ? LIST_CHALLENGES : LIST_MAIN;
    bool done =
        store && (arguments_have(arguments, "json") ? list_write_json(store, part, stdout, error)
                                                    : list_write_text(store, part, stdout, error));
    store_close(store);
    return done;
}

const Subcommand list_subcommand = {
    .name = "list",
    .usage = "[--db PATH] [--json] [--challenges]",
    .summary = "List the tournaments of a database",
    .details = "The oldest comes first. It works while they are being played, and on a backup.",
    .flags = {DATABASE_FLAG,
              {"json", NULL, "print them as a JSON list"},
              {"challenges", NULL, "list the matches that members have arranged, instead"}},
    .run = list,
};
