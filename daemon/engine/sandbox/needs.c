#include "engine/sandbox/needs.h"

#include <fnmatch.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/path.h"
#include "engine/engine.h"
#include "engine/helper_program.h"

static const char system_parts[] =
    "{/usr,/bin,/sbin,/lib,/lib32,/lib64,/libx32,/sys/devices/system/{cpu,node},"
    "/etc/{ld.so.cache,alternatives,localtime,passwd,group,fonts,java*,python*,mono,perl,php}}";

/* What an interpreter's installation has beside `bin`. The rest may be anything, as in ~/.local. */
static const char *const installed_parts[] = {
    "bin", "lib", "lib64", "libexec", "conf", "jre", "release", "pyvenv.cfg", "share/wine",
};

void needs_show_system(View *view) {
    glob_t found = {0};
    if (glob(system_parts, GLOB_BRACE, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            view_show(view, found.gl_pathv[i]);
    globfree(&found);
}

/* The rest of the first line, if that begins with `start`; to free(). */
static char *read_first_line(const char *path, const char *start) {
    char line[4096];
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    bool matches = fgets(line, sizeof line, file) && strncmp(line, start, strlen(start)) == 0;
    fclose(file);
    if (!matches)
        return NULL;
    line[strcspn(line, "\r\n")] = '\0';
    return mem_text(line + strlen(start));
}

static bool is_in_view(const View *view, const char *folder) {
    char *real = realpath(folder, NULL);
    bool is_shown = real && view_shows(view, real);
    free(real);
    return is_shown;
}

/* One in the engine's own folder is left as it is: its links are a stranger's. */
static void show_installation(View *view, const char *folder) {
    bool was_in_view = is_in_view(view, folder);
    view_show(view, folder);
    if (was_in_view || strcmp(path_name(folder), "bin") != 0)
        return;
    char *root = path_folder(folder);
    for (int i = 0; i < COUNT_OF(installed_parts); i++) {
        char *part = path_join(root, installed_parts[i]);
        view_show(view, part);
        free(part);
    }
    free(root);
}

/* A virtual environment names the Python that it was made from. */
static void show_base_python(View *view, const char *folder) {
    char *settings = path_join(folder, "../pyvenv.cfg");
    char *base = read_first_line(settings, "home = ");
    char *python = base && fnmatch("/*/bin", base, 0) == 0 ? path_join(base, "python3") : NULL;
    if (python && path_is_runnable(python))
        show_installation(view, base);
    free(python);
    free(base);
    free(settings);
}

static void show_interpreter(View *view, const char *program) {
    char *real = realpath(program, NULL);
    if (!real || !path_is_runnable(real)) {
        free(real);
        return;
    }
    char *folder = path_folder(program), *real_folder = path_folder(real);
    if (engine_is_interpreter(real))
        show_installation(view, real_folder);
    if (strcmp(path_name(folder), "bin") == 0)
        show_installation(view, folder);
    show_base_python(view, folder);
    view_show(view, program);
    texts_add(&view->folders, folder);
    free(real_folder);
    free(real);
}

/* The stand-ins of pyenv and asdf need their whole manager, and a home to write in. */
static char *see_through_shim(char *program, const char *folder) {
    if (fnmatch("*/shims/python*", program, 0) != 0)
        return program;
    char *words[] = {program, "-Ic", "import sys; print(sys.executable)", NULL};
    Error ignored; /* the engine will fail to start, in the shim's own words */
    char *python = helper_program_run(
        &(Launch){
            .directory = folder, .program = program, .words = words, .variables = (char *[]){NULL}},
        &ignored);
    if (!python)
        return program;
    free(program);
    return python;
}

static void show_named_interpreter(View *view, const char *word, const char *folder) {
    char *program = word[0] == '/' ? mem_text(word) : path_search(word);
    if (program && !strchr(word, '/'))
        program = see_through_shim(program, folder);
    if (program)
        show_interpreter(view, program);
    free(program);
}

/* The line is a stranger's, so it can bring into view only an interpreter that is installed. */
static void show_script_interpreters(View *view, const char *script, const char *folder) {
    char *line = read_first_line(script, "#!"), *rest = line;
    for (const char *word; (word = strsep(&rest, " \t"));)
        if (engine_is_interpreter(word) && (!strchr(word, '/') || fnmatch("/*bin/*", word, 0) == 0))
            show_named_interpreter(view, word, folder);
    free(line);
}

void needs_show_search_path(View *view, const Pairs *env) {
    const Pair *search = pairs_find(env, "PATH");
    char *folders = search ? mem_text(search->value) : NULL, *rest = folders;
    for (const char *folder; (folder = strsep(&rest, ":"));)
        if (folder[0] == '/')
            show_installation(view, folder);
    free(folders);
}

/* A link in the engine's own folder may lead to a program, but not to anybody's data. */
static void show_named_file(View *view, const char *word) {
    struct stat status;
    if (word[0] != '/' || stat(word, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    char *folder = path_folder(word);
    view_show(view, is_in_view(view, folder) && !path_is_runnable(word) ? folder : word);
    free(folder);
}

void needs_show_engine(View *view, Engine *engine, const char *folder) {
    view->version = engine->files;
    view_show(view, engine->files ? engine->files : engine->directory);
    engine->words[0] = see_through_shim(engine->words[0], folder);
    char **word = engine->words;
    for (; *word && engine_is_interpreter(*word); word++)
        show_named_interpreter(view, *word, folder);
    for (; *word; word++)
        show_named_file(view, *word);
    if (!engine_is_interpreter(engine->words[0]))
        show_script_interpreters(view, engine->words[0], folder);
    needs_show_search_path(view, &engine->settings->env);
}
