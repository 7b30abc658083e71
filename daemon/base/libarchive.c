#include "base/libarchive.h"

Libarchive libarchive;

#define lib libarchive /* where LIBRARY_FUNCTION puts each pointer */
static const LibraryFunction functions[] = {LIBARCHIVE_FUNCTIONS(LIBRARY_FUNCTION){0}};
static Library library = {"libarchive.so.13", functions, false};

bool libarchive_load(Error *error) {
    return library_load(&library, error);
}
