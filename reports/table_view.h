/* A table as people read it: only the columns and rows that say something, in words, and rounded.
 */
#ifndef REPORTS_TABLE_VIEW_H
#define REPORTS_TABLE_VIEW_H

#include "result.h"

typedef struct {
    size_t rows, columns;
    json_t *heads; /* an array of the table's own columns */
    json_t *cells; /* an array of rows, each an array of texts or numerals */
} table_view;

table_view view_of_table(const json_t *table);
void view_free(table_view *view);

const char *view_label(const table_view *view, size_t column);

/* Otherwise its cells are numerals. */
bool view_is_text(const table_view *view, size_t column);

/* First columns that repeat the row above are left blank, and such rows make a group. */
const char *view_cell(const table_view *view, size_t row, size_t column);
const char *view_full_cell(const table_view *view, size_t row, size_t column); /* never so */
bool view_starts_group(const table_view *view, size_t row);

#endif
