/* A submission of any bytes: nothing may appear beside the folder that it is unpacked in. */
#include <assert.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/folder.h"
#include "fuzz.h"
#include "submission/unpack.h"

void fuzz_one(const char *bytes, size_t length) {
    char outer[] = "/tmp/gomokud-fuzz-XXXXXX", *home = getcwd(NULL, 0);
    assert(mkdtemp(outer) && chdir(outer) == 0 && mkdir("inner", S_IRWXU) == 0);
    FILE *input = fopen("input", "we");
    assert(input && fwrite(bytes, 1, length, input) == length && fclose(input) == 0);
    assert(chdir("inner") == 0);
    Error error = {0};
    if (!unpack_here("../input", &error))
        fuzz_check_refusal(&error);
    glob_t beside = {0};
    assert(glob("../*", 0, NULL, &beside) == 0 && beside.gl_pathc == 2);
    globfree(&beside);
    assert(chdir(home) == 0);
    if (folder_empty(outer))
        rmdir(outer);
    free(home);
}
