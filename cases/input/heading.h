/* What the name of a table's column says about its numbers. */
#ifndef CASES_HEADING_H
#define CASES_HEADING_H

#include <stdbool.h>

typedef enum {
    PLAIN_NAME,
    SIZE_NAME,       /* h, dt */
    COUNT_NAME,      /* N, cells, DoFs */
    INDEX_NAME,      /* level, cycle */
    ERROR_NAME,      /* L2_Error */
    NORM_NAME,       /* L2, which may be that of an error or of a solution */
    RATE_NAME,       /* rate, L2 order */
    MAYBE_RATE_NAME, /* p, flow rate */
    ERROR_RATE_NAME, /* error rate; but also error at order 2 */
    COST_NAME        /* CPU time, iterations */
} heading_kind;

heading_kind heading_kind_of(const char *name);

/* Whether it has a word or a unit for a length, as "edge (mm)" has. */
bool heading_has_length(const char *name);

static inline bool may_name_rate(heading_kind kind) {
    return kind == RATE_NAME || kind == MAYBE_RATE_NAME || kind == ERROR_RATE_NAME;
}

#endif
