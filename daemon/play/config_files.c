#include "play/config_files.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/path.h"

static bool read_file(ConfigFiles *programme, const char *path, bool is_named, Error *error) {
    Config *config = config_load(path, NULL, (const char *[]){NULL}, error);
    if (!config)
        return false;
    programme->fixtures = mem_append(programme->fixtures, programme->count, sizeof(Fixture));
    programme->fixtures[programme->count++] = (Fixture){config, is_named};
    return true;
}

static int is_tournament_file(const struct dirent *entry) {
    return fnmatch("*.ini", entry->d_name, FNM_PERIOD | FNM_CASEFOLD) == 0;
}

static bool read_folder(ConfigFiles *programme, const char *folder, Error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_tournament_file, versionsort);
    if (count < 0)
        return error_input(error, "%s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        char *path = path_join(folder, entries[i]->d_name);
        Error mistake;
        if (!read_file(programme, path, false, &mistake))
            log_error(&mistake);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool config_files_read(ConfigFiles *programme, const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return read_folder(programme, path, error);
    return read_file(programme, path, true, error);
}

Config *config_files_take(ConfigFiles *programme, int index) {
    Config *config = programme->fixtures[index].config;
    programme->fixtures[index].config = NULL;
    return config;
}

void config_files_free(ConfigFiles *programme) {
    for (int i = 0; i < programme->count; i++)
        config_free(programme->fixtures[i].config);
    free(programme->fixtures);
    *programme = (ConfigFiles){0};
}
