/* A scene's formulas, on muparser. */
#ifndef CASES_FORMULA_H
#define CASES_FORMULA_H

#include "cases/input/document.h"
#include "flexy/problem.h"

/* The variables that a formula may use, or does. */
enum { SEES_BOX = 1, SEES_REST = 2, SEES_TIME = 4, SEES_ALL = 7 };

/* Beside those: its == holds to within round-off. */
enum { NEARLY_EQUAL = 8 };

enum { MOST_PARAMETERS = 1000, MOST_FORMULAS = 2000, LONGEST_FORMULA = 4000 };

/* The parameters, and the formulas that have been compiled with them. */
typedef struct algebra {
    document *owner;
    int dim; /* 2 leaves out w and z */
    size_t parameter_count, formula_count;
    struct {
        const char *name;
        double number;
    } parameters[MOST_PARAMETERS];
    void *parsers[MOST_FORMULAS];
} algebra;

void algebra_free(algebra *known);

/* All of these explain their own failures. */
bool define_parameter(algebra *known, const datum *definition);

/* A value that is NULL leaves the number as it is. */
bool read_constant(algebra *known, const datum *v, double *number);
bool read_whole(algebra *known, const datum *v, int *number);

/* One formula a component, of which any may be NULL for 0. The field lasts as long as `known`. */
bool read_components(algebra *known, const datum *const components[3], int sees,
                     flexy_field *field);
bool read_scalar(algebra *known, const datum *v, int sees, flexy_field *field);
bool read_vector(algebra *known, const datum *v, int sees, flexy_field *field);

/* Of a field that those have read. */
bool varies_in_space(const flexy_field *field);

/* Fails unless it is a list of `least` to `most` items, and says what splits one by mistake. */
bool require_length(const datum *v, size_t least, size_t most);

#endif
