/* The command line: the table of subcommands, each defined in the file of its name. */
#pragma once

#include "cli/subcommand.h"

extern const Subcommand c_gomoku_cli_subcommand;
extern const Subcommand check_subcommand;
extern const Subcommand ctl_subcommand;
extern const Subcommand evidence_subcommand;
extern const Subcommand merge_subcommand;
extern const Subcommand export_subcommand;
extern const Subcommand import_subcommand;
extern const Subcommand init_subcommand;
extern const Subcommand judge_subcommand;
extern const Subcommand list_subcommand;
extern const Subcommand ratings_subcommand;
extern const Subcommand publish_subcommand;
extern const Subcommand report_subcommand;
extern const Subcommand restore_subcommand;
extern const Subcommand run_subcommand;
extern const Subcommand serve_subcommand;

/* In the order of the help, ending with null. */
extern const Subcommand *const subcommands[];

/* Returns the exit status. */
int cli_main(int argc, char **argv);
