#include "engine/keeper/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/file.h"
#include "engine/keeper/messages.h"
#include "engine/keeper/namespace.h"
#include "engine/keeper/prefix.h"
#include "engine/keeper/sandbox_init.h"

enum { WINE_PREFIX_MIB = 32 }; /* the registry and Wine's own scratch, on top of the quota */

typedef struct {
    int input, output, errors;
    char **environment;
} ChildSetup;

typedef struct {
    bool is_of_folder;
    int number; /* errno */
} Failure;

static void put_variable(char **environment, char *variable) {
    size_t length = strcspn(variable, "=") + 1;
    while (*environment && strncmp(*environment, variable, length) != 0)
        environment++;
    *environment = variable;
}

/* The list is to free(), and its texts are borrowed. Of two with one name, the later holds. */
static char **list_environment(char *const *changes) {
    int count = texts_count(environ);
    char **environment = mem_new((size_t)count + (size_t)texts_count(changes) + 1, sizeof(char *));
    for (int i = 0; i < count; i++)
        environment[i] = environ[i];
    for (; changes && *changes; changes++)
        put_variable(environment, *changes);
    return environment;
}

/* Debian's wineserver leaves a new folder in TMPDIR at every start. */
static void use_prefix(const char *prefix, Order *order) {
    texts_add(&order->variables, mem_format("WINEPREFIX=%s", prefix));
    texts_add(&order->variables, mem_format("TMPDIR=%s", prefix));
    for (char **word = order->words; *word; word++) {
        if (strcmp(*word, PREFIX_PLACEHOLDER) == 0) {
            free(*word);
            *word = mem_text(prefix);
        }
    }
}

/* It shares the keeper's memory, so it makes nothing but system calls. */
static _Noreturn void become_program(const Order *order, const ChildSetup *setup,
                                     int failure_pipe) {
    dup2(setup->input, STDIN_FILENO);
    dup2(setup->output, STDOUT_FILENO);
    dup2(setup->errors, STDERR_FILENO);
    if (order->terms.sandbox.is_on)
        fcntl(SANDBOX_INIT_DESCRIPTOR, F_SETFD, 0);
    send(KEEPER_CONTROL, &(KeeperReportKind){KEEPER_STARTED}, sizeof(KeeperReportKind),
         MSG_NOSIGNAL);
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    Failure failure = {.is_of_folder = chdir(order->directory) != 0};
    if (!failure.is_of_folder)
        execve(order->program, order->words, setup->environment);
    failure.number = errno;
    _exit(write(failure_pipe, &failure, sizeof failure) < 0 ? 2 : 1);
}

/* fork() would cost a quarter of a small engine's start, and posix_spawn() can neither tie the
 * engine's life to the keeper's nor greet the daemon. */
static pid_t spawn(const Order *order, const ChildSetup *setup, int failure_pipe) {
    namespace_set_next_id(order->terms.engine_id);
    pid_t id = vfork(); // NOLINT(*.vfork)
    if (id == 0)
        become_program(order, setup, failure_pipe); // NOLINT(*.Vfork)
    return id;
}

static bool explain(const Order *order, Failure failure, Error *error) {
    int number = failure.number;
    bool is_starved = number == EAGAIN || number == ENOMEM || number == EMFILE || number == ENFILE;
    ErrorKind kind = is_starved ? ERROR_SYSTEM : ERROR_INPUT;
    if (failure.is_of_folder)
        return error_set(error, kind, "cannot-enter-folder", ARG_TEXT("path", order->directory),
                         ARG_TEXT("why", strerror(number)));
    if (number == ENOENT && access(order->program, F_OK) == 0)
        return error_set(error, kind, "interpreter-missing", ARG_TEXT("path", order->program));
    return error_set(error, kind, "cannot-run-program", ARG_TEXT("path", order->program),
                     ARG_TEXT("why", strerror(number)));
}

static bool cannot_start(Error *error) {
    return error_set(error, ERROR_SYSTEM, "cannot-start-process", ARG_TEXT("why", strerror(errno)));
}

/* An output of -1 is its standard error. */
static bool start_program(Child *child, const Order *order, int input, int output, Error *error) {
    int errors[2], failures[2];
    if (pipe2(errors, O_CLOEXEC) != 0 || pipe2(failures, O_CLOEXEC) != 0)
        return cannot_start(error);
    ChildSetup setup = {input, output < 0 ? errors[1] : output, errors[1],
                        list_environment(order->variables)};
    child->id = spawn(order, &setup, failures[1]);
    free(setup.environment);
    if (child->id < 0)
        return cannot_start(error);
    close(errors[1]);
    close(failures[1]);
    child->errors = errors[0];
    fcntl(child->errors, F_SETFL, O_NONBLOCK);
    Failure failure;
    bool has_failed = read(failures[0], &failure, sizeof failure) == sizeof failure;
    close(failures[0]);
    return !has_failed || explain(order, failure, error);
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
static bool open_sandbox(Child *child, const Order *order, const char *prefix, Error *error) {
    int init[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, init) != 0)
        return cannot_start(error);
    child->init = init[0];
    bool opened = cover_folders(child, order, prefix, error) &&
                  start_program(child, order, init[1], -1, error);
    close(init[1]);
    return opened;
}

/* If bubblewrap has failed by now, its exit will say why. */
static bool start_in_sandbox(Child *child, const Order *order, const char *prefix, Error *error) {
    return (child->id || open_sandbox(child, order, prefix, error)) &&
           quota_load(&child->private_folder, error) &&
           (sandbox_init_request(child->init, order) || errno == EPIPE || cannot_start(error));
}

static bool start(Child *child, const Order *order, const char *prefix, Error *error) {
    if (order->terms.sandbox.is_on)
        return start_in_sandbox(child, order, prefix, error);
    return start_program(child, order, order->channels.input, order->channels.output, error);
}

bool child_start(Child *child, Order *order, Error *error) {
    char *prefix = *order->wine_folder ? prefix_claim(order->wine_folder, error) : NULL;
    if (prefix)
        use_prefix(prefix, order);
    bool started = (prefix || !*order->wine_folder) && start(child, order, prefix, error);
    free(prefix);
    close(order->channels.input);
    close(order->channels.output);
    return started;
}
