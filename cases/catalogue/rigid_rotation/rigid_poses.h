/* A box and a quarter ring, put in poses that are strained and turned. */
#ifndef CASES_RIGID_POSES_H
#define CASES_RIGID_POSES_H

#include "cases/harness/bodies.h"
#include "cases/harness/deviation.h"

enum { ANGLES = 25 }; /* every 15 degrees, from 0 to 360 */

typedef struct {
    int dim;
    double angle, strain;
} pose;

const double *axis_of(int dim);
pose pose_at(int dim, int step, double strain);

/* A flexy_function, whose context is a pose. */
void posed(const flexy_point *point, const void *context, double x[3]);

/* The end faces of both bodies have area 1, and E is 1, so forces need no scaling. */
test_body body_of(case_run *t, int dim, bool curved, const variant *scheme,
                  const variant *alignment);

/* How far the posed body's forces are from those of the unturned one, turned: the worst of the box
 * and the ring, at each angle and over all. */
deviation worst_force(case_run *t, int dim, const variant *scheme, const variant *alignment,
                      double strain, double at_angle[ANGLES]);

/* How much the forces on the box in one strained shape change, at worst, when its rest shape is
 * turned. */
deviation rest_dependence(case_run *t, int dim, const variant *method);

#endif
