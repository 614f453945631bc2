/* Cuts a table into cells of text, and reads the numbers in them. */
#ifndef CASES_CELLS_H
#define CASES_CELLS_H

#include "cases/input/document.h"

/* A list of rows, each a list of cells, without blank rows, rules, or empty cells at a row's end.
 * The separator is the one that parts the numbers: a comma, semicolon, tab, bar or ampersand, and a
 * cell's column is then its number in the row; or spaces, and it is then that of its first
 * character. NULL after explaining. */
datum *cells_read(document *owner, const char *file, const char *text, size_t size,
                  bool *is_spaced);

datum *cell_new(document *owner, const char *text, position at);

/* False unless it is finite. Takes a decimal comma, a fraction, what spreadsheets and Fortran write
 * for - and e, and a remark in brackets after the number. */
bool cell_number(const char *text, double *number);

/* Empty, or a dash or the like that stands for no number. */
bool cell_is_gap(const datum *cell);

static inline bool is_comment_mark(char first) {
    return first == '#' || first == '%';
}

static inline bool row_is_comment(const datum *row) {
    return is_comment_mark(row->first->text[0]);
}

#endif
