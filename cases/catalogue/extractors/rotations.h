/* Deformation gradients F = R S whose rotation is known, and what an extractor makes of them. */
#ifndef CASES_ROTATIONS_H
#define CASES_ROTATIONS_H

#include "cases/harness/case_run.h"
#include "flexy/flexy.h"

typedef struct {
    const flexy_extractor *extractor;
    int sweeps;
    int calls; /* on each batch; 0 for 1 */
} extraction;

/* Each stretch is drawn from its range, and all are multiplied by the scale. 2D takes the first
 * and the last. No stretch is larger in size than the one before. */
typedef struct {
    const char *name;
    double range[3][2], scale;
    int unique_up_to; /* the highest dimension in which only one rotation is best */
} family;

/* The list ends with one that has no name. */
extern const family FAMILIES[], MILD_FAMILY;

typedef struct {
    double F[9], R[9], known[9];
} extracted;

/* Each is the worst of the batch. */
typedef struct {
    double defect;    /* how far R is from a proper rotation */
    double shortfall; /* of tr(R^T F) from the best, over the largest stretch */
    double error;     /* against the known R, in its entries; NaN where that is not unique */
    double seconds;   /* for one F */
    extracted at_defect, at_shortfall, at_error;
} score;

/* On the same seeded batch in every call. The frames that it is handed are 0.1 rad off. */
score extractor_score(case_run *t, const extraction *how, const family *of, int dim);

/* A body is stretched alike in all directions, and turned by `turn` about a fixed axis before each
 * of some calls. Returns the angle by which a frame that began aligned is then behind. */
double frame_lag(const extraction *how, int dim, double stretch, double turn, int calls);

/* A body is stretched along a direction in the plane, at that angle from x, and turned about z.
 * Returns the angle that is found, less the true one. */
double frame_bias(case_run *t, const extraction *how, int dim, double stretch, double direction);

#endif
