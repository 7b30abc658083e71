/* Hashes (BLAKE2b-256, as `b2sum -l 256` prints them) of what a tournament file only points to. */
#pragma once

#include "config/config.h"

typedef struct {
    char hex[65]; /* empty if it is not known */
} Hash;

/* The build that an entry plays with, and what has been found out about it. */
typedef struct {
    Hash hash;            /* of the engine's own file */
    Swap2Dialect dialect; /* SWAP2_AUTO until it is found */
} EngineVersion;

/* Null gives an empty one. */
Hash hash_from_text(const char *hex);
Hash hash_text(const char *text);
/* Of the openings and their order, however the file spelled them. */
Hash hash_book(const Book *book);
/* A program that may be run but not read gets the word "unreadable". A file that has not changed is
 * read only once, however many players and tournaments share it. Any thread may call it. */
bool hash_file(const char *path, Hash *hash, Error *error);
