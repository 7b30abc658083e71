#include "engine/keeper/sandbox_init.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Descriptors, above any that a keeper has open by then. */
enum { OWN_PROGRAM = 12, REPORT = 13, OUTPUT = 14 };
enum { NOT_RUN = 127 };

int sandbox_init_prepare(void) {
    int program = open("/proc/self/exe", O_PATH | O_CLOEXEC), report[2];
    bool ready = program >= 0 && pipe2(report, O_CLOEXEC | O_NONBLOCK) == 0 &&
                 dup2(program, OWN_PROGRAM) >= 0 && dup2(report[1], REPORT) >= 0;
    return ready ? report[0] : -1;
}

void sandbox_init_set_output_aside(void) {
    dup2(STDOUT_FILENO, OUTPUT);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

int sandbox_init_status(int report, int status) {
    int reported;
    return read(report, &reported, sizeof reported) == sizeof reported ? reported : status;
}

static void become_engine(char *const *words) {
    close(REPORT);
    execv(words[0], words);
    fprintf(stderr, "cannot run %s in the sandbox: %s\n", words[0],
            errno == ENOENT && access(words[0], F_OK) == 0
                ? "its interpreter or loader is not there (or its #! line ends in CRLF)"
                : strerror(errno));
    _exit(NOT_RUN);
}

int sandbox_init_main(char *const *words) {
    prctl(PR_SET_NAME, "sandbox-init");
    prctl(PR_SET_DUMPABLE, 0); /* keeps the engine from its descriptors */
    close(OWN_PROGRAM);
    dup2(OUTPUT, STDOUT_FILENO);
    close(OUTPUT);
    pid_t engine = fork();
    if (engine == 0)
        become_engine(words);
    if (engine < 0)
        perror("cannot start a process");
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    int status;
    for (pid_t child; (child = wait(&status)) > 0;)
        if (child == engine)
            _exit(write(REPORT, &status, sizeof status) == sizeof status ? 0 : NOT_RUN);
    _exit(NOT_RUN);
}
