/* The first process in a sandbox, which starts the engine and tells the keeper how it
 * ended. bubblewrap alone would report signal 11 and exit status 139 alike. It is this program
 * again, run through a descriptor, so that no path to it need be in view. */
#pragma once

/* A sandbox's command line ends with these two words, and then the engine's. */
#define SANDBOX_INIT_PROGRAM "/proc/self/fd/12"
#define SANDBOX_INIT_FLAG "--sandbox-init"

/* In the keeper: leaves open what a sandbox's init needs. Returns the
 * descriptor that its report will come from, or -1. */
int sandbox_init_prepare(void);
/* In the process that becomes bubblewrap, which holds its own standard output open to the end: an
 * engine that closed the same pipe would go unnoticed. */
void sandbox_init_set_output_aside(void);
/* The engine's wait status, or else bubblewrap's own, `status`. */
int sandbox_init_status(int report, int status);

int sandbox_init_main(char *const *words);
