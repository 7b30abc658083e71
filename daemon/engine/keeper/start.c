#include "engine/keeper/start.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "engine/keeper/namespace.h"
#include "engine/keeper/prefix.h"
#include "engine/keeper/sandbox_init.h"

static char *next_text(char **texts) {
    char *text = *texts;
    *texts += strlen(text) + 1;
    return text;
}

/* Ignored and blocked signals would otherwise pass to the engine. */
static void reset_signals(void) {
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* Debian's wineserver leaves a new folder in TMPDIR at every start. */
static void use_prefix(char *prefix, char **words) {
    setenv("WINEPREFIX", prefix, 1);
    setenv("TMPDIR", prefix, 1);
    for (; *words; words++)
        if (strcmp(*words, PREFIX_PLACEHOLDER) == 0)
            *words = prefix;
}

/* Returns only if it fails. */
static void become_engine(const Started *engine, char *texts, Error *error) {
    const KeeperOrders *orders = &engine->orders;
    const char *directory = engine->directory;
    const char *program = next_text(&texts);
    char **words = mem_new((size_t)orders->word_count + 1, sizeof *words);
    for (int i = 0; i < orders->word_count; i++)
        words[i] = next_text(&texts);
    for (int i = 0; i < orders->variable_count; i++)
        putenv(next_text(&texts));
    if (engine->prefix)
        use_prefix(engine->prefix, words);
    send(KEEPER_CONTROL, &(KeeperNewsKind){NEWS_BORN}, sizeof(KeeperNewsKind), MSG_NOSIGNAL);
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* An engine that crashes for three days must not fill the disk with cores. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    reset_signals();
    if (chdir(directory) != 0) {
        error_input(error, "cannot enter %s: %s", directory, strerror(errno));
    } else {
        execv(program, words);
        error_input(error, "cannot run %s: %s", program,
                    errno == ENOENT && access(program, F_OK) == 0
                        ? "its interpreter or loader is missing (or its #! line ends in CRLF)"
                        : strerror(errno));
    }
    if (errno == EAGAIN || errno == ENOMEM || errno == EMFILE || errno == ENFILE)
        error->kind = ERROR_SYSTEM;
    free(words);
}

static bool fork_engine(Started *engine, char *texts, pid_t id, Error *error) {
    int errors[2], excuse[2];
    if (pipe2(errors, O_CLOEXEC) != 0 || pipe2(excuse, O_CLOEXEC) != 0 ||
        (engine->id = namespace_fork(id)) < 0)
        return error_system(error, "cannot start a process: %s", strerror(errno));
    if (engine->id == 0) {
        dup2(errors[1], STDERR_FILENO);
        become_engine(engine, texts, error);
        _exit(write(excuse[1], error, offsetof(Error, sentence.packed) + error->sentence.length) < 0
                  ? 2
                  : 1);
    }
    close(errors[1]);
    close(excuse[1]);
    engine->errors = errors[0];
    fcntl(engine->errors, F_SETFL, O_NONBLOCK);
    ssize_t length = read(excuse[0], error, sizeof *error);
    close(excuse[0]);
    return length <= 0;
}

bool start_engine(Started *engine, pid_t id, Error *error) {
    static char message[KEEPER_MAX_ORDERS];
    if (recv(KEEPER_CONTROL, message, sizeof message, 0) < (ssize_t)sizeof engine->orders)
        return error_system(error, "the keeper got no orders");
    memcpy(&engine->orders, message, sizeof engine->orders);
    char *texts = message + sizeof engine->orders;
    engine->directory = next_text(&texts);
    const char *wine_folder = next_text(&texts);
    /* The keeper moves too: unpinned, it would otherwise pass on the cores of whoever spawned it.
     */
    sched_setaffinity(0, sizeof engine->orders.first_cores, &engine->orders.first_cores);
    if (engine->orders.has_warden && (engine->report = sandbox_init_prepare()) < 0)
        return error_system(error, "cannot prepare a sandbox: %s", strerror(errno));
    if (*wine_folder && !(engine->prefix = prefix_claim(wine_folder, error)))
        return false;
    return fork_engine(engine, texts, id, error);
}
