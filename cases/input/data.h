/* A table of numbers from another program, with one header row: as a spreadsheet saves it, or as a
 * solver prints it. */
#ifndef CASES_DATA_H
#define CASES_DATA_H

#include "cases/input/document.h"

enum { MOST_DATA_COLUMNS = 200 };

typedef struct {
    size_t rows, columns;
    const char **names;
    double *numbers;      /* row by row; NaN for a cell that holds none */
    double *rounding;     /* of each column: half a unit in its last digit, or 0 if it has few */
    const datum **strays; /* of each column: the first cell that is neither number nor gap */
    position *places;     /* of each row */
    position header;
    const char *text; /* the whole file */
    document store;
} data_table;

/* Each explains a failure. Free the table in any case. It has two columns or more, and a row. */
bool data_read(data_table *table, const char *file);

/* data_read in two steps, for a reader that uses only some columns. A key has no gaps. */
bool data_scan(data_table *table, const char *file);
bool data_check_column(const data_table *table, size_t column, bool is_key);

void data_free(data_table *table);

static inline double data_at(const data_table *table, size_t row, size_t column) {
    return table->numbers[row * table->columns + column];
}

#endif
