#include "engine/keeper/prefix.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "base/path.h"
#include "engine/folder.h"

/* The link is relative, since a sandbox shows both under other paths. */
static bool link_to_template(int slot, const char *name, int depth) {
    Buffer target = {0};
    for (int i = 0; i < depth; i++)
        buffer_add(&target, "../");
    buffer_format(&target, PREFIX_TEMPLATE "/%s", name);
    bool linked = symlinkat(target.data, slot, name) == 0;
    buffer_free(&target);
    return linked;
}

/* Wine rewrites the files at the top, which are the registry. Its links to the user's home become
 * empty folders. */
static bool copy_entry(FTS *walk, FTSENT *entry, int slot, const char *name) {
    if (strcmp(name, "drive_c/windows") == 0 || strcmp(name, "dosdevices") == 0)
        fts_set(walk, entry, FTS_SKIP);
    if (entry->fts_info == FTS_F && entry->fts_level == 1)
        return folder_copy_file(entry->fts_path, slot, name, S_IRUSR | S_IWUSR);
    if (entry->fts_info == FTS_F || strcmp(name, "drive_c/windows") == 0)
        return link_to_template(slot, name, entry->fts_level);
    return mkdirat(slot, name, S_IRWXU) == 0;
}

static bool fill(int slot, const char *wine_folder) {
    char *template = path_join(wine_folder, PREFIX_TEMPLATE);
    FTS *walk = fts_open((char *[]){template, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    bool filled = walk != NULL;
    for (FTSENT *entry; filled && (entry = fts_read(walk));)
        if (entry->fts_level > 0 && entry->fts_info != FTS_DP)
            filled = copy_entry(walk, entry, slot, entry->fts_path + strlen(template) + 1);
    if (walk)
        fts_close(walk);
    free(template);
    return filled && faccessat(slot, PREFIX_READY, F_OK, 0) == 0 &&
           symlinkat("../drive_c", slot, "dosdevices/c:") == 0 &&
           symlinkat("/", slot, "dosdevices/z:") == 0;
}

typedef enum { SLOT_CLAIMED, SLOT_TAKEN, SLOT_FAILED } SlotClaim;

/* A slot that its last engine left impossible to empty is passed over. */
static SlotClaim try_slot(const char *path, const char *wine_folder) {
    if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST)
        return SLOT_FAILED;
    chmod(path, S_IRWXU);
    int slot = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (slot < 0)
        return SLOT_FAILED;
    bool is_locked = flock(slot, LOCK_EX | LOCK_NB) == 0;
    if (!is_locked && errno != EWOULDBLOCK)
        return SLOT_FAILED;
    if (is_locked && folder_empty(path))
        return fill(slot, wine_folder) ? SLOT_CLAIMED : SLOT_FAILED;
    close(slot);
    return SLOT_TAKEN;
}

char *prefix_claim(const char *wine_folder, Error *error) {
    SlotClaim claim = SLOT_TAKEN;
    for (int number = 1; claim == SLOT_TAKEN; number++) {
        char *path = mem_format("%s/slot-%d", wine_folder, number);
        claim = try_slot(path, wine_folder);
        if (claim == SLOT_CLAIMED)
            return path;
        if (claim == SLOT_FAILED)
            error_set(error, ERROR_SYSTEM, "cannot-make-wine-prefix", ARG_TEXT("path", path),
                      ARG_TEXT("why", strerror(errno)));
        free(path);
    }
    return NULL;
}
