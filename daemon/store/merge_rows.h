/* Copying one table's rows from one database to another, whatever its columns. ATTACH will not do:
 * a transaction can reach only ten databases that way. */
#pragma once

#include "store/sql.h"

typedef struct {
    const char *table;
    const char *key;   /* the column by which rows are chosen */
    const char *owner; /* the column that gets a new value, or "". A column `id` is drawn afresh */
    bool keeps_order;  /* that of its ids */
} RowKind;

/* A zeroed one may be closed. */
typedef struct {
    Store *from, *to;
    sqlite3_stmt *select, *insert;
    int owner_column, id_column, player_column; /* or -1 */
} RowCopier;

bool copier_open(RowCopier *copier, Store *from, Store *to, RowKind kind, Error *error);
bool copier_copy(const RowCopier *copier, int64_t key, int64_t owner, Error *error);
void copier_close(RowCopier *copier);
