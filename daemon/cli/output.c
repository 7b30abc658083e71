#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"

static bool is_standard_output(const struct stat *file) {
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Beside the file that any link leads to, so that the link stays one. */
static FILE *open_temporary(Output *output, mode_t mode) {
    char *resolved = realpath(output->path, NULL);
    output->target = resolved ? resolved : mem_text(output->path);
    output->temporary = mem_format("%s.XXXXXX", output->target);
    int descriptor = mkostemp(output->temporary, O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    fchmod(descriptor, mode); /* a file system without modes may refuse, and no harm is done */
    return fdopen(descriptor, "w");
}

static FILE *open_stream(Output *output) {
    struct stat file;
    if (!output->path || strcmp(output->path, "-") == 0)
        return stdout;
    if (stat(output->path, &file) != 0)
        return open_temporary(output, new_file_mode());
    if (is_standard_output(&file))
        return stdout;
    if (!S_ISREG(file.st_mode))
        return fopen(output->path, "we");
    return access(output->path, W_OK) == 0 ? open_temporary(output, file.st_mode & 0777) : NULL;
}

static void forget_paths(Output *output) {
    free(output->target);
    free(output->temporary);
    *output = (Output){0};
}

bool output_open(Output *output, const char *path, Error *error) {
    *output = (Output){.path = path};
    output->stream = open_stream(output);
    if (output->stream)
        return true;
    error_set(error, ERROR_INPUT, "cannot-write-file", ARG_TEXT("path", path),
              ARG_TEXT("why", strerror(errno)));
    forget_paths(output);
    return false;
}

static bool put_in_place(const Output *output) {
    return fflush(output->stream) == 0 &&
           (!output->temporary ||
            (fsync(fileno(output->stream)) == 0 && rename(output->temporary, output->target) == 0));
}

bool output_close(Output *output, bool complete, Error *error) {
    if (output->stream == stdout)
        return complete;
    if (complete && !put_in_place(output))
        complete = error_set(error, ERROR_SYSTEM, "cannot-write-file",
                             ARG_TEXT("path", output->path), ARG_TEXT("why", strerror(errno)));
    fclose(output->stream);
    if (!complete && output->temporary)
        unlink(output->temporary);
    forget_paths(output);
    return complete;
}
