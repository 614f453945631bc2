/* Tables: building them in a result, and writing them out. */
#ifndef REPORTS_TABLE_H
#define REPORTS_TABLE_H

#include "result.h"

#include <stdio.h>

/* `columns` reads "name:Label|name:Label". The name heads the CSV, the label what people read. */
json_t *table_new(json_t *result, const char *name, const char *caption, const char *columns);
void table_column(json_t *table, const char *name, const char *label);

/* Adds a row. Each of %s, %d, %.3e, %.3f and %.3g is a cell, and says how to show it; numbers are
 * stored whole. NaN is an empty cell. */
__attribute__((format(printf, 2, 3))) void table_row(json_t *table, const char *cells, ...);

/* Adds cells to the last row. */
__attribute__((format(printf, 2, 3))) void table_extend(json_t *table, const char *cells, ...);

/* For columns that the user has named: adds one for each text of an array, and starts a row with
 * the texts of another. NULL is an empty array. */
void table_text_columns(json_t *table, const json_t *names);
void table_text_row(json_t *table, const json_t *texts);

void table_write_csv(FILE *out, const json_t *table);
void table_write_latex(FILE *out, const json_t *table);
void table_write_html(FILE *out, const json_t *table);
void table_write_plain(FILE *out, const json_t *table);

static inline json_t *table_named(const json_t *result, const char *name) {
    return result_item(result, "tables", name);
}

#endif
