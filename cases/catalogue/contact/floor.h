/* A block with nu = 0 on a floor at height 0, which lies across its last axis. */
#ifndef CASES_FLOOR_H
#define CASES_FLOOR_H

#include "cases/harness/bodies.h"
#include "cases/harness/refinement.h"
#include "cases/harness/test_body.h"
#include "reference/contact.h"

static const box_shape FLOOR_BLOCK = {{0, 0, 0}, {2, 1, 0.5}};
static const double FLOOR_FRICTION = 2;

standing_block floor_block(int dim, double young);

/* In equilibrium under unit gravity. */
test_body resting_block(case_run *t, int dim, const variant *scheme, double young);

/* Errors are of the mean velocity, over the first speed. */
typedef struct {
    double largest_error, last_error;
    double early_error;  /* the root mean square over the first half of the time */
    double energy_drift; /* the largest, relative */
} passage;

/* Both last for 3 units of time, and draw the velocity in the series unless that is NULL. The block
 * slides with E = 100 n. It strikes, without gravity, on n cells that a wave crosses in unit time.
 */
passage let_slide(case_run *t, refinement_level at, json_t *series);
passage let_strike(case_run *t, refinement_level at, json_t *series);

#endif
