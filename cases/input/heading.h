/* What the name of a table's column says about its numbers. */
#ifndef CASES_HEADING_H
#define CASES_HEADING_H

typedef enum {
    PLAIN_NAME,
    SIZE_NAME,       /* h, dt */
    COUNT_NAME,      /* N, cells, DoFs */
    INDEX_NAME,      /* level, cycle */
    ERROR_NAME,      /* L2_Error */
    NORM_NAME,       /* L2, which may be that of an error or of a solution */
    RATE_NAME,       /* rate, L2 order */
    MAYBE_RATE_NAME, /* p, flow rate */
    COST_NAME        /* CPU time, iterations */
} heading_kind;

heading_kind heading_kind_of(const char *name);

#endif
