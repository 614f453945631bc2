/* Coarsening by smoothed aggregation (Vanek, Mandel and Brezina, Computing 56, 1996). Neighbours
 * are gathered into aggregates, whose unknowns are their rigid motions. */
#ifndef FX_AGGREGATION_H
#define FX_AGGREGATION_H

#include "linear/smoother.h"

typedef struct {
    fx_blocks prolongation;
    double *motions; /* the rigid ones, on the coarse level */
} fx_aggregation;

/* `motions` holds `count` values for each of A's unknowns: its part in each rigid motion. Check the
 * pool after. */
fx_aggregation fx_aggregate(fx_pool *pool, const fx_blocks *A, const fx_smoother *smoother,
                            int count, const double *motions);

#endif
