/* The parts of the case `rivals`. */
#ifndef CASES_RIVALS_H
#define CASES_RIVALS_H

#include "cases/harness/harness.h"

/* What one run achieved, and what it took. */
typedef struct {
    double error;
    double work; /* in the unit of its panel */
    double seconds;
} outcome;

/* The panels of the one figure. Each is a problem in the one table. */
typedef enum { ALIGNMENTS, LAWS, EXTRACTORS, TANGENTS, SOFT_SWING, STIFF_SWING } comparison;

/* One method's curve in a panel. */
typedef struct {
    case_run *run;
    comparison in;
    const char *method;
    json_t *series;
} work_curve;

work_curve work_curve_new(case_run *t, comparison in, pen with);

/* Adds a row and a point. */
void record_outcome(const work_curve *one, const char *setting, outcome found);

/* A cantilever of unit length and nu = 0, one cell of degree 3 deep, under a dead load at its tip.
 */
typedef struct {
    const variant *method;
    int cells;
    double load; /* P L^2 / EI */
    double slenderness;
} cantilever;

typedef struct {
    double move[2]; /* of the tip */
    outcome cost;   /* the error is against the elastica, and the work is unknowns x iterations */
} bending;

bending bend(case_run *t, cantilever beam);

/* The distance between two moves, over the length of the second. */
double relative_distance(const double found[2], const double expected[2]);

/* Error against work. */
void compare_alignments(case_run *t);
void compare_laws(case_run *t);
void compare_extractors(case_run *t);
void compare_integrators(case_run *t);

/* Each rival against its own theory. */
void check_warping(case_run *t);
void check_particles(case_run *t);
void check_spectral_radii(case_run *t);

/* The measurements behind the thesis's claim to include both of Terzopoulos's formulations. */
void check_inclusion(case_run *t);

#endif
