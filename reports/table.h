/* Tables: building them in a result, and writing them out. */
#ifndef REPORTS_TABLE_H
#define REPORTS_TABLE_H

#include "result.h"

#include <stdio.h>

/* `columns` reads "name:Label|name:Label". The name heads the CSV, the label what people read. */
json_t *table_new(json_t *result, const char *name, const char *caption, const char *columns);
json_t *table_column(json_t *table, const char *name, const char *label);

/* Adds a row. Each of %s, %d, %.3e, %.3f and %.3g is a cell, and says how to show it; numbers are
 * stored whole. NaN is an empty cell. */
__attribute__((format(printf, 2, 3))) void table_row(json_t *table, const char *cells, ...);

/* Adds cells to the last row. */
__attribute__((format(printf, 2, 3))) void table_extend(json_t *table, const char *cells, ...);

/* For columns that the user has named: adds one for each text of an array, and starts a row with
 * the texts of another. NULL is an empty array. */
void table_text_columns(json_t *table, const json_t *names);
void table_text_row(json_t *table, const json_t *texts);

/* These change only what people read: the CSV keeps every cell, as it was given. */

/* Shows `words` in each cell of the column that holds `text`. */
void column_reword(json_t *column, const char *text, const char *words);

/* Rounds the column's next row to this uncertainty. Call it for every row, or for none. */
void column_add_uncertainty(json_t *column, double uncertainty);

/* Shows a column of texts as numbers, if all that are not empty are numbers. */
void table_find_numerals(const json_t *table, size_t column);

/* Shows a column as 1/8, 1/16 and so on, if all its numbers are such. */
void table_find_fractions(const json_t *table, size_t column);

void table_hide_last_row(json_t *table);

/* Whether every row has the same cell there. */
bool table_is_constant(const json_t *table, size_t column);

static inline json_t *table_column_at(const json_t *table, size_t column) {
    return json_array_get(json_object_get(table, "columns"), column);
}

/* Marks a column as "hidden" from people, "not_in_csv", or a "key" that names its row. */
static inline void column_mark(json_t *column, const char *mark) {
    json_object_set_new(column, mark, json_true());
}

void table_write_csv(FILE *out, const json_t *table);
void table_write_latex(FILE *out, const json_t *table);
void table_write_html(FILE *out, const json_t *table);
void table_write_plain(FILE *out, const json_t *table);

static inline json_t *table_named(const json_t *result, const char *name) {
    return result_item(result, "tables", name);
}

#endif
