#include "base/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static bool load(const Library *library) {
    void *handle = dlopen(library->file, RTLD_NOW);
    for (const LibraryFunction *function = library->functions; handle && function->name;
         function++) {
        void *address = dlsym(handle, function->name);
        if (!address)
            return false;
        memcpy(function->place, (const void *)&address, sizeof address);
    }
    return handle != NULL;
}

bool library_load(Library *library, Error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    bool is_loaded = library->is_loaded = library->is_loaded || load(library);
    pthread_mutex_unlock(&lock);
    return is_loaded ||
           error_set(error, ERROR_SYSTEM, "library-missing", ARG_TEXT("library", library->file));
}
