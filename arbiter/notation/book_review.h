/* The openings of a book that make poor games: duplicates, and those that are already won. */
#pragma once

#include "arbiter/notation/book.h"

/* Adds a note, as "SOURCE:LINE: ...", for the first few of each kind, and counts the rest. */
void book_review(const Book *book, const char *source, const GameRules *rules, Sentences *notes);
