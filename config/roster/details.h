/* The columns of a roster that give a person's id, country, sex, birth and category, and those that
 * stand in for a club. People fill these in freely, so a cell that cannot be read is no error. */
#pragma once

#include "config/draft.h"
#include "config/roster/layout.h"

/* Once the header is read: which column is the club, and how the dates of birth are written. */
void roster_settle_details(RosterLayout *layout);
/* The value of that key, to free(); null if the cell is blank or cannot be read. */
char *roster_read_detail(const RosterLayout *layout, const SheetRow *row, DetailKind kind);
/* Says what was guessed, and what cannot be read. It quotes no cell, since notes are logged. */
void roster_note_details(Draft *draft, const RosterLayout *layout, Place header);
