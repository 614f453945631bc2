/* Checks a formula's words, and writes it again so that muparser reads it as it is meant. Alone,
 * muparser would take `u=3` for an assignment and `a < x < b` for `(a < x) < b`, and could neither
 * name a unit nor suggest the nearest name.
 *
 * Each number and parameter becomes a variable. muparser's optimiser, which its C interface cannot
 * turn off, regroups arithmetic on constants and truncates the operands of && and ||. */
#ifndef CASES_REWRITE_H
#define CASES_REWRITE_H

#include "cases/input/formula.h"

enum { VARIABLES = 7 };
static const char *const VARIABLE_NAMES[VARIABLES] = {"u", "v", "w", "x", "y", "z", "t"};

typedef struct {
    char text[4 * LONGEST_FORMULA];
    size_t length;
    int uses;
    int number_count;
    double numbers[LONGEST_FORMULA]; /* the values of the variables that NUMBER_NAME names */
} rewritten;

#define NUMBER_NAME "n%d"
#define NEAR_OPERATOR "~"

bool rewrite(const algebra *known, const datum *v, int sees, rewritten *formula);

/* Letters of any script, digits and _, with no digit first. */
bool is_name(const char *text);
bool is_reserved(const char *name);

#endif
