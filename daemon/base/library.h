/* A shared library that is loaded at its first use. Were it linked, every engine's keeper, which is
 * this program, would load it and all that it needs before its engine starts. */
#pragma once

#include "arbiter/support/error.h"

typedef struct {
    const char *name;
    void *place; /* of the pointer to the function */
} LibraryFunction;

typedef struct {
    const char *file;
    const LibraryFunction *functions; /* they end with a null name */
    bool is_loaded;
} Library;

/* For a list of function names: the members of a struct called `lib`, and the rows that fill it. */
#define LIBRARY_POINTER(function) __typeof__ (&(function))(function);
#define LIBRARY_FUNCTION(function) {#function, (void *)&lib.function},

/* Any thread may call it, any number of times. */
bool library_load(Library *library, Error *error);
