/* A multigrid cycle, as a preconditioner. Under the finest level come the same elements at degree
 * 1, then aggregates of ever more nodes, and then factors. Start from a zeroed one. */
#ifndef FX_MULTIGRID_H
#define FX_MULTIGRID_H

#include "linear/coarsest.h"
#include "linear/finest.h"
#include "linear/smoother.h"

enum { FX_MOST_LEVELS = 16 };

typedef struct {
    fx_smoother smoother;
    fx_blocks matrix; /* none where it is matrix-free */
    /* From the next level, and to it. */
    fx_blocks prolongation, restriction;
    const fx_constraints *constraints; /* NULL for aggregates */
    double *x, *r, *spare;
} fx_level;

typedef struct {
    fx_finest finest;
    fx_pool coarse_pool; /* for the aggregates, which each build makes anew */
    double *diagonal;    /* the finest level's entries, as a nodal vector */
    int count;
    fx_level level[FX_MOST_LEVELS];
    fx_coarsest *coarsest;
} fx_multigrid;

typedef enum { FX_BUILT, FX_FAR_FROM_DEFINITE, FX_BUILD_LACKS_MEMORY } fx_build_status;

/* From the operator that `finest` has copied. */
fx_build_status fx_multigrid_build(fx_multigrid *multigrid, const fx_operator *A);
void fx_multigrid_free(fx_multigrid *multigrid);

/* Writes about the motion that a force causes: see constraints.h. */
void fx_multigrid_cycle(fx_multigrid *multigrid, const double *f, double *x);

#endif
