#include "shard/merge.h"
#include "cli/cli.h"

static bool run_merge(const Arguments *arguments, Error *error) {
    return merge_shards((MergeRequest){arguments_database(arguments), arguments_words(arguments),
                                       arguments_value(arguments, "name", NULL)},
                        error);
}

const Subcommand merge_subcommand = {
    .name = "merge",
    .usage = "[--db PATH] [--name TOURNAMENT] SHARD.db...",
    .summary = "Join the shards of a tournament into one database",
    .details = "Shards may come in any order, unfinished, and more than once. It names what is\n"
               "still missing. If it refuses one of them, it merges none.",
    .min_words = 1,
    .max_words = ANY_NUMBER,
    .flags = {DATABASE_FLAG,
              {"name", "TOURNAMENT", "which one, where a database holds shards of several"}},
    .run = run_merge,
};
