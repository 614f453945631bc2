/* The arguments of `flexy report` that change figures and tables. Each explains a failure. */
#ifndef CASES_RESTYLE_H
#define CASES_RESTYLE_H

#include "cases/input/document.h"
#include "reports/style.h"

#include <jansson.h>

enum { MOST_STYLES = 64 };

/* Start with {DEFAULT_STYLE}, and free its store. A later style overrides an earlier. */
typedef struct {
    figure_style page;
    const datum *sheets[MOST_STYLES];
    size_t count;
    document store;
} style_list;

/* One of the named styles, a YAML file, or YAML in braces. */
bool styles_add(style_list *styles, const char *given);

/* Changes the results' series, axes and tables, so hand it a copy of what is stored. */
bool styles_apply(const style_list *styles, const json_t *results);

/* Takes "CASE/NAME=TABLE" or "CASE/NAME/PANEL=TABLE", and adds the table's series to that figure.
 */
bool add_overlay(json_t *results, const char *option);

#endif
