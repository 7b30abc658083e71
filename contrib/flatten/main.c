/* `flatten-schema MIGRATION...` applies the migrations to an empty database, and prints SQL that
 * makes the same one directly. The build embeds that for new databases: see schema/schema.h. */
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

typedef int RowHandler(void *context, int count, char **values, char **names);

static sqlite3 *db;

static void fail(const char *what, const char *why) {
    fprintf(stderr, "%s: %s\n", what, why);
    exit(1);
}

static void run(const char *what, const char *sql, RowHandler *handler, void *context) {
    if (sqlite3_exec(db, sql, handler, context, NULL) != SQLITE_OK)
        fail(what, sqlite3_errmsg(db));
}

static void apply(const char *path) {
    FILE *file = fopen(path, "re");
    char *sql = NULL;
    if (!file || getdelim(&sql, &(size_t){0}, '\0', file) < 0)
        fail(path, "cannot be read");
    run(path, sql, NULL, NULL);
    free(sql);
    fclose(file);
}

static int print_statement(void *context, int count, char **values, char **names) {
    (void)context, (void)count, (void)names;
    printf("%s;\n", values[0]);
    return 0;
}

static int run_statement(void *context, int count, char **values, char **names) {
    (void)count, (void)names;
    run("the rows", values[0], print_statement, context);
    return 0;
}

#define OURS " FROM sqlite_schema AS s WHERE name NOT GLOB 'sqlite_*'"

/* The rows come before the triggers, which have already had their say. */
int main(int count, char **paths) {
    sqlite3_open(":memory:", &db);
    for (int i = 1; i < count; i++)
        apply(paths[i]);
    run("the tables", "SELECT sql" OURS " AND type <> 'trigger' ORDER BY rowid", print_statement,
        NULL);
    run("the rows",
        "SELECT printf('SELECT ''INSERT INTO \"%w\" VALUES ('' || %s || '')'' FROM \"%w\"', name,"
        " (SELECT group_concat(printf('quote(\"%w\")', c.name), ' || '','' || ')"
        "  FROM pragma_table_info(s.name) AS c), name)" OURS " AND type = 'table'",
        run_statement, NULL);
    run("the triggers", "SELECT sql" OURS " AND type = 'trigger' ORDER BY rowid", print_statement,
        NULL);
    sqlite3_close(db);
    return fclose(stdout) != 0;
}
