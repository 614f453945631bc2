#include "cases/input/data.h"

#include "cases/input/cells.h"
#include "cases/input/heading.h"
#include "cases/input/spaced.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char DIGITS[] = "0123456789";

static bool is_number(const datum *cell) {
    double ignored;
    return cell && cell_number(cell->text, &ignored);
}

/* A word or a grid's shape, such as 8x8; nothing that could be a number gone wrong. */
static bool is_label(const datum *cell) {
    const char *text = cell->text, *rest = text + strspn(text, DIGITS);
    if (rest > text)
        return (*rest == 'x' && *text != '0') || strncmp(rest, "×", 2) == 0;
    return isalpha((unsigned char)*text) && strncasecmp(text, "nan", 3) != 0 &&
           strncasecmp(text, "inf", 3) != 0;
}

static const datum *first_filled(const datum *row) {
    const datum *cell = row->first;
    while (cell->next && is_blank(cell))
        cell = cell->next;
    return cell;
}

static size_t numbers_in(const datum *row) {
    size_t count = 0;
    EACH_MEMBER(cell, row && !row_is_comment(row) ? row : NULL) {
        count += is_number(cell);
    }
    return count;
}

/* A title may hold a number, and a header may name its columns by numbers. So a row that starts
 * with a label is data only among others like it. */
static bool starts_data(const datum *above, const datum *row) {
    const size_t numbers = numbers_in(row);
    if (is_number(first_filled(row)))
        return numbers >= 2 || 2 * numbers > row->count ||
               (above && above->count >= row->count && numbers_in(above) == 0 &&
                (!row->next || numbers_in(row->next) > 0));
    return numbers >= 2 && above && above->count >= row->count && numbers_in(row->next) >= 2 &&
           !is_number(first_filled(row->next));
}

static bool names_a_step(const datum *row) {
    const char *name = first_filled(row)->text;
    const heading_kind kind = heading_kind_of(name);
    return kind == SIZE_NAME || kind == COUNT_NAME || kind == INDEX_NAME;
}

/* The last row above the numbers that is no comment, but for a row of units under the names. In
 * its absence, the last comment. */
static datum *find_header(const datum *rows, const datum *first) {
    datum *header = NULL, *comment = NULL;
    for (datum *row = rows->first; row != first; row = row->next) {
        const bool is_units = header && header->next == row && names_a_step(header) &&
                              !names_a_step(row) && row->count <= header->count &&
                              header->count <= first->count + 1 && strlen(row->first->text) <= 4;
        if (row_is_comment(row))
            comment = row->count > 1 ? row : comment;
        else if (row->count > 1 && !is_units)
            header = row;
    }
    if (comment && (!header || (comment->at.line > header->at.line && !names_a_step(header) &&
                                (names_a_step(comment) ||
                                 heading_kind_of(comment->first->next->text) == SIZE_NAME))))
        return comment;
    return header;
}

static void drop_comment_mark(datum *header, bool is_spaced) {
    datum *cell = header->first;
    const size_t mark = row_is_comment(header) ? strspn(cell->text, "#% ") : 0;
    cell->text += mark;
    cell->at.column += is_spaced ? mark : 0;
    if (is_spaced && !*cell->text) {
        header->first = cell->next;
        header->count--;
    }
}

/* Lines of words under a table whose rows start with numbers. */
static void drop_footer(datum *first) {
    datum *last = first;
    for (datum *row = first; row; row = row->next) {
        const datum *cell = first_filled(row);
        if (!row_is_comment(row) &&
            (!is_number(first_filled(first)) || !is_label(cell) || strpbrk(cell->text, DIGITS)))
            last = row;
    }
    for (const datum *row = last->next; row; row = row->next) {
        if (!row_is_comment(row)) {
            fault(row->at, "note: the table is taken to end above this line");
            break;
        }
    }
    last->next = NULL;
}

/* 1,000 could be one or a thousand; 0,001 and 1,5 could not. */
static bool may_be_thousands(const char *text) {
    text += strspn(text, "+-");
    const size_t digits = strspn(text, DIGITS);
    return *text != '0' && digits >= 1 && digits <= 3 && text[digits] == ',' &&
           strspn(text + digits + 1, DIGITS) == 3 && !text[digits + 4];
}

static bool has_one_decimal_mark(const datum *first) {
    const datum *point = NULL, *comma = NULL, *decimal_comma = NULL;
    for (const datum *row = first; row; row = row->next) {
        EACH_MEMBER(cell, row_is_comment(row) ? NULL : row) {
            if (!is_number(cell))
                continue;
            point = !point && strchr(cell->text, '.') ? cell : point;
            comma = !comma && strchr(cell->text, ',') ? cell : comma;
            decimal_comma =
                strchr(cell->text, ',') && !may_be_thousands(cell->text) ? cell : decimal_comma;
        }
    }
    return !comma || (decimal_comma && !point) ||
           fault(comma->at,
                 "in '%.40s' the comma may be a decimal one or part thousands: write decimal "
                 "points alone",
                 comma->text);
}

typedef struct {
    const datum *name;
    size_t numbers, labels, strays;
    bool counts_up; /* whole numbers, none twice in a row */
    double latest;
} results;

static bool results_columns(results *columns, const datum *header, const datum *first) {
    size_t c = 0;
    EACH_MEMBER(name, header) {
        columns[c++] = (results){name, .counts_up = true, .latest = NAN};
    }
    for (const datum *row = first; row; row = row->next) {
        if (row->count > header->count && !row_is_comment(row))
            return fault(row->last->at,
                         "this row has %zu cells and the header %zu: a column has no name, or a "
                         "decimal comma has split a number",
                         row->count, header->count);
        results *column = columns;
        EACH_MEMBER(cell, row_is_comment(row) ? NULL : row) {
            double number;
            if (cell_number(cell->text, &number)) {
                column->numbers++;
                column->counts_up &= number == floor(number) && number != column->latest;
                column->latest = number;
            } else if (!cell_is_gap(cell)) {
                ++*(is_label(cell) ? &column->labels : &column->strays);
            }
            column++;
        }
    }
    return true;
}

static bool is_left_out(const results *column, bool is_first) {
    const char *name = column->name->text;
    if (!*name && column->numbers + column->labels + column->strays == 0)
        return true;
    if (!*name && is_first && column->counts_up && column->strays == 0)
        return !fault(column->name->at,
                      "note: the column with no name numbers the rows, and is left out");
    if (column->labels == 0 || column->numbers + column->strays > 0 ||
        heading_kind_of(name) == ERROR_NAME)
        return false;
    return !fault(column->name->at, "note: the column '%.60s' holds no numbers, and is left out",
                  name);
}

/* Says where each of the file's columns goes in the table, or -1. */
static bool read_names(data_table *table, const datum *header, const datum *first, int *place) {
    results columns[MOST_DATA_COLUMNS];
    if (header->count > MOST_DATA_COLUMNS)
        return fault(header->at, "there are more columns than the limit of %d", MOST_DATA_COLUMNS);
    if (!results_columns(columns, header, first))
        return false;
    table->names = document_take(&table->store, header->count, sizeof *table->names);
    for (size_t c = 0; c < header->count; c++) {
        const datum *name = columns[c].name;
        place[c] = is_left_out(&columns[c], table->columns == 0) ? -1 : (int)table->columns;
        if (place[c] < 0)
            continue;
        if (!*name->text)
            return fault(name->at, "column %zu has no name", c + 1);
        for (size_t earlier = 0; earlier < table->columns; earlier++)
            if (strcmp(table->names[earlier], name->text) == 0 &&
                !may_name_rate(heading_kind_of(name->text)))
                return fault(name->at, "two columns are named '%.60s'", name->text);
        table->names[table->columns++] = name->text;
    }
    return table->columns >= 2 || fault(header->at, "the table needs two columns of numbers");
}

/* Half a unit in the last digit. A number of one or two digits is taken to be exact: infinity. */
static double rounding_of(const char *text, double number) {
    int digits = 0;
    for (; *text && !strchr("eEdD/(", *text); text++)
        digits += isdigit((unsigned char)*text) && (digits > 0 || *text != '0');
    return digits < 3 || *text == '/' ? INFINITY
                                      : 0.5 * pow(10, floor(log10(fabs(number))) + 1 - digits);
}

static void read_row(data_table *table, const datum *row, const int *place) {
    double *numbers = table->numbers + table->rows * table->columns;
    table->places[table->rows++] = row->at;
    for (size_t c = 0; c < table->columns; c++)
        numbers[c] = NAN;
    EACH_MEMBER(cell, row) {
        const int c = *place++;
        double number;
        if (c < 0 || cell_is_gap(cell))
            continue;
        if (cell_number(cell->text, &number)) {
            numbers[c] = number;
            table->rounding[c] = fmin(table->rounding[c], rounding_of(cell->text, number));
        } else if (!table->strays[c]) {
            table->strays[c] = cell;
        }
    }
}

static void read_rows(data_table *table, const datum *first, size_t most, const int *place) {
    table->numbers = document_take(&table->store, most * table->columns, sizeof(double));
    table->rounding = document_take(&table->store, table->columns, sizeof(double));
    table->strays = document_take(&table->store, table->columns, sizeof(const datum *));
    table->places = document_take(&table->store, most, sizeof(position));
    for (size_t c = 0; c < table->columns; c++)
        table->rounding[c] = INFINITY;
    for (const datum *row = first; row; row = row->next)
        if (!row_is_comment(row))
            read_row(table, row, place);
    for (size_t c = 0; c < table->columns; c++)
        table->rounding[c] = isinf(table->rounding[c]) ? 0 : table->rounding[c];
}

bool data_scan(data_table *table, const char *file) {
    *table = (data_table){0};
    size_t size;
    bool is_spaced;
    table->text = document_bytes(&table->store, file, &size);
    const datum *rows =
        table->text ? cells_read(&table->store, file, table->text, size, &is_spaced) : NULL;
    if (!rows)
        return false;
    if (!rows->first)
        return fault((position){file, 1, 1}, "the table is empty");
    datum *first = rows->first;
    for (const datum *above = NULL; first && !starts_data(above, first); first = first->next)
        above = first;
    if (!first)
        return fault(rows->last->at, "there are no rows of numbers, in two columns or more");
    datum *header = find_header(rows, first);
    if (!header)
        return fault(first->at, "the table needs a header row that names two columns or more");
    table->header = header->at;
    drop_comment_mark(header, is_spaced);
    drop_footer(first);
    int place[MOST_DATA_COLUMNS] = {0};
    if ((is_spaced && !spaced_match(&table->store, header, first)) ||
        !read_names(table, header, first, place) || !has_one_decimal_mark(first))
        return false;
    read_rows(table, first, rows->count, place);
    return true;
}

bool data_check_column(const data_table *table, size_t column, bool is_key) {
    const datum *stray = table->strays[column];
    if (stray)
        return fault(stray->at, "'%.60s', under '%.60s', is not a finite number", stray->text,
                     table->names[column]);
    for (size_t row = 0; is_key && row < table->rows; row++)
        if (isnan(data_at(table, row, column)))
            return fault(table->places[row], "the row has nothing under '%.60s'",
                         table->names[column]);
    return true;
}

bool data_read(data_table *table, const char *file) {
    bool good = data_scan(table, file);
    for (size_t column = 0; good && column < table->columns; column++)
        good = data_check_column(table, column, column == 0);
    return good;
}

void data_free(data_table *table) {
    document_free(&table->store);
}
