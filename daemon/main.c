#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "engine/keeper/keeper.h"
#include "engine/keeper/sandbox_init.h"
#include "submission/unpack.h"

/* Were one of these closed, the database could take its number, and a message would land in it. */
static void fill_standard_descriptors(void) {
    int descriptor;
    while ((descriptor = open("/dev/null", O_RDWR)) >= 0 && descriptor <= STDERR_FILENO) {
    }
    if (descriptor >= 0)
        close(descriptor);
}

int main(int argc, char **argv) {
    if (argc > 0 && strcmp(argv[0], KEEPER_NAME) == 0)
        return keeper_main();
    if (argc > 2 && strcmp(argv[0], SANDBOX_INIT_PROGRAM) == 0 &&
        strcmp(argv[1], SANDBOX_INIT_FLAG) == 0)
        return sandbox_init_main(argv + 2);
    if (argc == 3 && strcmp(argv[1], UNPACK_FLAG) == 0)
        return unpack_main(argv[2]);
    fill_standard_descriptors();
    return cli_main(argc, argv);
}
