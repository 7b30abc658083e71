#include "engine/keeper/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/file.h"
#include "engine/keeper/keeper.h"
#include "engine/keeper/namespace.h"
#include "engine/keeper/prefix.h"
#include "engine/keeper/sandbox_init.h"

enum { WINE_PREFIX_MIB = 32 }; /* the registry and Wine's own scratch, on top of the quota */

/* What the new process has in place of the keeper's. */
typedef struct {
    int input, output, errors;
    char *prefix; /* Wine's, or null */
} Inheritance;

/* Debian's wineserver leaves a new folder in TMPDIR at every start. */
static void use_prefix(char *prefix, char **words) {
    setenv("WINEPREFIX", prefix, 1);
    setenv("TMPDIR", prefix, 1);
    for (; *words; words++)
        if (strcmp(*words, PREFIX_PLACEHOLDER) == 0)
            *words = prefix;
}

static void explain_exec(const char *program, Error *error) {
    if (errno == ENOENT && access(program, F_OK) == 0)
        error_set(error, ERROR_INPUT, "interpreter-missing", ARG_TEXT("path", program));
    else
        error_set(error, ERROR_INPUT, "cannot-run-program", ARG_TEXT("path", program),
                  ARG_TEXT("why", strerror(errno)));
}

static void inherit(const Order *order, const Inheritance *inheritance) {
    dup2(inheritance->input, STDIN_FILENO);
    dup2(inheritance->output, STDOUT_FILENO);
    dup2(inheritance->errors, STDERR_FILENO);
    if (order->terms.sandbox.is_on)
        fcntl(SANDBOX_INIT_DESCRIPTOR, F_SETFD, 0);
    for (char **variable = order->variables; *variable; variable++)
        putenv(*variable);
    if (inheritance->prefix)
        use_prefix(inheritance->prefix, order->words);
}

/* Returns only if it fails. */
static void become_program(const Order *order, Error *error) {
    send(KEEPER_CONTROL, &(KeeperReportKind){KEEPER_STARTED}, sizeof(KeeperReportKind),
         MSG_NOSIGNAL);
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (chdir(order->directory) != 0) {
        error_set(error, ERROR_INPUT, "cannot-enter-folder", ARG_TEXT("path", order->directory),
                  ARG_TEXT("why", strerror(errno)));
    } else {
        execv(order->program, order->words);
        explain_exec(order->program, error);
    }
    if (errno == EAGAIN || errno == ENOMEM || errno == EMFILE || errno == ENFILE)
        error->kind = ERROR_SYSTEM;
}

static bool cannot_start(Error *error) {
    return error_set(error, ERROR_SYSTEM, "cannot-start-process", ARG_TEXT("why", strerror(errno)));
}

/* An output of -1 is its standard error. */
static bool fork_program(Child *child, const Order *order, Inheritance inheritance, Error *error) {
    int errors[2], failure[2];
    if (pipe2(errors, O_CLOEXEC) != 0 || pipe2(failure, O_CLOEXEC) != 0 ||
        (child->id = namespace_fork(order->terms.engine_id)) < 0)
        return cannot_start(error);
    if (child->id == 0) {
        inheritance.errors = errors[1];
        inheritance.output = inheritance.output < 0 ? errors[1] : inheritance.output;
        inherit(order, &inheritance);
        become_program(order, error);
        size_t size = offsetof(Error, sentence.packed) + error->sentence.length;
        _exit(write(failure[1], error, size) < 0 ? 2 : 1);
    }
    close(errors[1]);
    close(failure[1]);
    child->errors = errors[0];
    fcntl(child->errors, F_SETFL, O_NONBLOCK);
    ssize_t length = read(failure[0], error, sizeof *error);
    close(failure[0]);
    return length <= 0;
}

static bool cover_folders(Child *child, const Order *order, const char *prefix, Error *error) {
    int64_t disk = order->terms.sandbox.disk;
    return !disk || (quota_cover(&child->private_folder, order->private_folder, disk, error) &&
                     (!prefix || (quota_cover(&child->wine_prefix, prefix,
                                              disk + WINE_PREFIX_MIB * MIB, error) &&
                                  quota_load_locked(&child->wine_prefix, error))));
}

/* bubblewrap holds its own input and output open to the end, so the engine's pipes go past it: an
 * engine that closed one would go unnoticed. */
static bool open_sandbox(Child *child, const Order *order, char *prefix, Error *error) {
    int init[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, init) != 0)
        return cannot_start(error);
    child->init = init[0];
    bool opened = cover_folders(child, order, prefix, error) &&
                  fork_program(child, order, (Inheritance){init[1], -1, .prefix = prefix}, error);
    close(init[1]);
    return opened;
}

/* If bubblewrap has failed by now, its exit will say why. */
static bool start_in_sandbox(Child *child, const Order *order, char *prefix, Error *error) {
    return (child->id || open_sandbox(child, order, prefix, error)) &&
           quota_load(&child->private_folder, error) &&
           (sandbox_init_request(child->init, order) || errno == EPIPE || cannot_start(error));
}

static bool start(Child *child, const Order *order, char *prefix, Error *error) {
    if (order->terms.sandbox.is_on)
        return start_in_sandbox(child, order, prefix, error);
    Inheritance inheritance = {order->channels.input, order->channels.output, .prefix = prefix};
    return fork_program(child, order, inheritance, error);
}

bool child_start(Child *child, const Order *order, Error *error) {
    char *prefix = NULL;
    bool started = (!*order->wine_folder || (prefix = prefix_claim(order->wine_folder, error))) &&
                   start(child, order, prefix, error);
    free(prefix);
    close(order->channels.input);
    close(order->channels.output);
    return started;
}
