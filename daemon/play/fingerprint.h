/* Hashes (BLAKE2b-256, as `b2sum -l 256` prints them) of what a tournament file only points to. */
#pragma once

#include "arbiter/notation/book.h"

typedef struct {
    char hex[65]; /* empty if it is not known */
} Fingerprint;

/* Of the openings and their order, however the file spelled them. */
Fingerprint fingerprint_book(const Book *book);
/* A program that may be run but not read gets the word "unreadable". */
bool fingerprint_file(const char *path, Fingerprint *out, Error *error);
