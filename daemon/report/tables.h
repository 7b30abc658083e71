/* The tables of the reports for people, before any format has laid them out. The caller frees
 * each Grid. */
#pragma once

#include "report/columns.h"
#include "report/printout.h"

Grid table_of_standings(const Report *report);
Grid table_of_matches(const Report *report);
/* A label and a value in each row, under the name of the player from whose side it is told. It has
 * no rows where there is no duel. */
Grid table_of_duel(const Report *report);
/* All of them, under their headings. */
Printout tables_of_report(const Report *report);
