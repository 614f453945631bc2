/* How `flexy order` reads each column of a table. */
#ifndef CASES_COLUMNS_H
#define CASES_COLUMNS_H

#include "cases/input/data.h"

typedef enum {
    UNDECIDED,
    STEP_SIZE,
    STEP_COUNT,
    ERROR_COLUMN,
    VALUE_COLUMN,
    NORM_COLUMN, /* taken for a value, though it may be an error */
    ROW_INDEX,   /* this and the rest are left out */
    OTHER_STEP,
    OWN_RATE,
    COST,
    SKIPPED_COLUMN
} column_role;

/* The command line's word on them: a name, or names between commas; or NULL. */
typedef struct {
    const char *size, *count, *errors, *values, *skip;
    int dim; /* 0 if not given */
} column_options;

typedef struct {
    column_role role[MOST_DATA_COLUMNS];
    size_t step; /* the column that gives the step size */
    int dim;
    bool may_count; /* it is taken for a size, but looks like a count */
} column_roles;

/* False, after naming the cause and the flag that settles it. */
bool columns_assign(const data_table *table, const column_options *given, column_roles *found);

double columns_step(const data_table *table, const column_roles *roles, size_t row);

const char *column_role_text(column_role role);

static inline bool is_judged(column_role role) {
    return role == ERROR_COLUMN || role == VALUE_COLUMN || role == NORM_COLUMN;
}

#endif
