#include "cases/input/columns.h"

#include "cases/input/heading.h"
#include "cases/input/suggest.h"
#include "reports/file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *column_role_text(column_role role) {
    static const char *const texts[] = {
        [STEP_SIZE] = "the step size",
        [STEP_COUNT] = "a count, which gives the step size",
        [ERROR_COLUMN] = "an error, which should tend to zero",
        [VALUE_COLUMN] = "a value, which should tend to a limit",
        [NORM_COLUMN] = "a value, which should tend to a limit; if it is an error, use --errors",
        [ROW_INDEX] = "left out: it numbers the rows",
        [OTHER_STEP] = "left out: another measure of the grid",
        [OWN_RATE] = "left out: a rate of convergence",
        [COST] = "left out: a cost",
        [SKIPPED_COLUMN] = "left out by --skip"};
    return texts[role];
}

double columns_step(const data_table *table, const column_roles *roles, size_t row) {
    const double number = data_at(table, row, roles->step);
    return roles->role[roles->step] == STEP_COUNT ? pow(number, -1.0 / roles->dim) : number;
}

/* The longest name that the list starts with, since a name may hold a comma itself. */
static size_t name_length(const data_table *table, const char *list) {
    size_t longest = 0;
    for (size_t c = 0; c < table->columns; c++) {
        const size_t length = strlen(table->names[c]);
        if (length > longest && strncmp(list, table->names[c], length) == 0 &&
            strchr(",", list[length + strspn(list + length, " ")]))
            longest = length;
    }
    return longest;
}

static bool no_such_column(const data_table *table, const char *flag, const char *list) {
    char typed[128];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(list, ","), list);
    suggestion best = {.typed = typed};
    for (size_t c = 0; c < table->columns; c++)
        suggest(&best, table->names[c]);
    return fault(table->header,
                 "%s names '%s', but no column of numbers does; the nearest is '%.60s'", flag,
                 typed, best.nearest);
}

static bool assign_named(const data_table *table, const char *flag, const char *list,
                         column_role role, column_roles *found) {
    while (list) {
        list += strspn(list, " ");
        const size_t length = name_length(table, list);
        if (length == 0)
            return no_such_column(table, flag, list);
        for (size_t c = 0; c < table->columns; c++) {
            if (strlen(table->names[c]) != length || strncmp(list, table->names[c], length) != 0)
                continue;
            if (found->role[c] != UNDECIDED && found->role[c] != role)
                return complain("%s names '%s', and so does another option", flag, table->names[c]);
            found->role[c] = role;
        }
        list = strchr(list + length, ',') ? strchr(list + length, ',') + 1 : NULL;
    }
    return true;
}

static bool is_whole(const data_table *table, size_t column) {
    for (size_t row = 0; row < table->rows; row++)
        if (data_at(table, row, column) != floor(data_at(table, row, column)))
            return false;
    return true;
}

/* Whole numbers that grow down the table, by `step` if that is not 0. */
static bool rises(const data_table *table, size_t column, double step) {
    for (size_t row = 1; row < table->rows; row++) {
        const double rise = data_at(table, row, column) - data_at(table, row - 1, column);
        if (step != 0 ? rise != step : !(rise > 0))
            return false;
    }
    return is_whole(table, column);
}

static bool is_index(const data_table *table, size_t column) {
    const heading_kind kind = heading_kind_of(table->names[column]);
    if (kind == INDEX_NAME)
        return rises(table, column, 1) || rises(table, column, -1);
    return column == 0 && kind != SIZE_NAME && data_at(table, 0, 0) == 0 && rises(table, 0, 1);
}

static bool is_constant(const data_table *table, size_t column) {
    for (size_t row = 1; row < table->rows; row++)
        if (data_at(table, row, column) != data_at(table, 0, column))
            return false;
    return true;
}

/* The first undecided column of that kind that varies, or the number of columns. */
static size_t first_named(const data_table *table, const column_roles *found, heading_kind kind) {
    size_t c = 0;
    while (c < table->columns &&
           (found->role[c] != UNDECIDED || heading_kind_of(table->names[c]) != kind ||
            is_index(table, c) || (is_constant(table, c) && table->rows > 1)))
        c++;
    return c;
}

static bool take_step(column_roles *found, size_t column, column_role role) {
    found->role[found->step = column] = role;
    return true;
}

static bool find_step(const data_table *table, const column_options *given, column_roles *found) {
    size_t first = 0;
    while (first < table->columns && (found->role[first] != UNDECIDED || is_index(table, first)))
        first++;
    const size_t none = table->columns, size = first_named(table, found, SIZE_NAME),
                 count = first_named(table, found, COUNT_NAME);
    const heading_kind kind = first < none ? heading_kind_of(table->names[first]) : ERROR_NAME;
    /* After an index, a column with a plain name is as likely to be a result. */
    const bool may_be_step = first == 0 && kind != ERROR_NAME && kind != RATE_NAME;
    if (given->dim > 0)
        return count < none ? take_step(found, count, STEP_COUNT)
               : may_be_step && kind != SIZE_NAME
                   ? take_step(found, first, STEP_COUNT)
                   : fault(table->header, "--dim is for a count, and no column is "
                                          "named like one: name it with --count");
    const bool is_plain = kind == PLAIN_NAME || kind == MAYBE_RATE_NAME || kind == NORM_NAME;
    if (size < none && (!may_be_step || !is_plain || is_whole(table, 0) || is_constant(table, 0)))
        return take_step(found, size, STEP_SIZE);
    if (count < none && (count == first || !may_be_step))
        return fault(table->header,
                     "'%.60s' is named like a count. Give --dim 1 if it counts along one side, "
                     "--dim 2 or 3 if over an area or a volume, or --size '%.60s' if it is a step "
                     "size",
                     table->names[count], table->names[count]);
    if (!may_be_step)
        return fault(table->header,
                     "'%.60s' is not taken for the step size, and no column is named like one: "
                     "name it with --size, or with --count and --dim",
                     table->names[0]);
    /* Tables mostly run from coarse to fine, so a size falls; relative ones end at 1. */
    const bool falls_as_size =
        heading_has_length(table->names[0]) || data_at(table, table->rows - 1, 0) == 1;
    found->may_count =
        kind != SIZE_NAME && is_whole(table, 0) && (rises(table, 0, 0) || !falls_as_size);
    return take_step(found, 0, STEP_SIZE);
}

static bool choose_step(const data_table *table, const column_options *given, column_roles *found) {
    size_t named = 0;
    for (size_t c = 0; c < table->columns; c++) {
        if (found->role[c] == STEP_SIZE || found->role[c] == STEP_COUNT) {
            found->step = c;
            named++;
        }
    }
    if (named > 1)
        return complain("one column gives the step size: name it with --size or with --count");
    if (given->count ? given->dim == 0 : given->size && given->dim > 0)
        return complain("--count and --dim go together, and without --size");
    return named == 1 || find_step(table, given, found);
}

/* No rate can be given for the coarsest level, and some programs print 0 there. */
static bool lacks_coarsest(const data_table *table, const column_roles *found, size_t column) {
    size_t coarsest = 0;
    for (size_t row = 1; row < table->rows; row++)
        if (columns_step(table, found, row) > columns_step(table, found, coarsest))
            coarsest = row;
    const double number = data_at(table, coarsest, column);
    return isnan(number) || (number == 0 && strlen(table->names[column]) > 1);
}

static column_role role_by_name(const data_table *table, const column_roles *found, size_t column) {
    switch (heading_kind_of(table->names[column])) {
    case SIZE_NAME:
        return OTHER_STEP;
    case COUNT_NAME:
        return is_whole(table, column) ? OTHER_STEP : VALUE_COLUMN;
    case ERROR_NAME:
        return ERROR_COLUMN;
    case NORM_NAME:
        return NORM_COLUMN;
    case RATE_NAME:
        return OWN_RATE;
    case MAYBE_RATE_NAME:
        return lacks_coarsest(table, found, column) ? OWN_RATE : VALUE_COLUMN;
    case ERROR_RATE_NAME:
        return lacks_coarsest(table, found, column) ? OWN_RATE : ERROR_COLUMN;
    case COST_NAME:
        return COST;
    case INDEX_NAME:
        return is_whole(table, column) ? ROW_INDEX : VALUE_COLUMN;
    default:
        return column < found->step && rises(table, column, 0) ? ROW_INDEX : VALUE_COLUMN;
    }
}

bool columns_assign(const data_table *table, const column_options *given, column_roles *found) {
    *found = (column_roles){.dim = given->dim};
    if (!assign_named(table, "--size", given->size, STEP_SIZE, found) ||
        !assign_named(table, "--count", given->count, STEP_COUNT, found) ||
        !assign_named(table, "--errors", given->errors, ERROR_COLUMN, found) ||
        !assign_named(table, "--values", given->values, VALUE_COLUMN, found) ||
        !assign_named(table, "--skip", given->skip, SKIPPED_COLUMN, found) ||
        !choose_step(table, given, found) || !data_check_column(table, found->step, true))
        return false;
    size_t judged = 0;
    for (size_t c = 0; c < table->columns; c++) {
        if (found->role[c] == UNDECIDED)
            found->role[c] = is_index(table, c) ? ROW_INDEX : role_by_name(table, found, c);
        if (is_judged(found->role[c]) && !data_check_column(table, c, false))
            return false;
        judged += is_judged(found->role[c]);
    }
    return judged > 0 || fault(table->header, "no column is taken for a result: name those that "
                                              "are with --errors or --values");
}
