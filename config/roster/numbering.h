/* The running numbers or bullets of a list without a header, which are no part of its names. */
#pragma once

#include "config/roster/sheet.h"

/* Removes them only if every row from `first_row` on has one, and the numbers count up from 1. */
void roster_remove_numbering(Sheet *sheet, int first_row);
