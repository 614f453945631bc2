/* The simple tests of a materials laboratory. E = 1, and a 2D test piece is in plane stress. */
#ifndef CASES_MATERIAL_TEST_H
#define CASES_MATERIAL_TEST_H

#include "cases/harness/refinement.h"
#include "cases/harness/test_body.h"
#include "reference/materials.h"

/* A unit square or cube of n cells a side, stretched between rollers. */
uniaxial_state pull(case_run *t, refinement_level at, double poisson, double stretch);

/* Cauchy's stress at the middle of one that is given a uniform F. */
probe_value stress_under(case_run *t, refinement_level at, matrix F);

/* The mean stretch of a bar with nu = 0 and n cells along it, hung with that weight per area. */
double hang(case_run *t, refinement_level at, double weight);

/* The strains xx, yy and engineering xy of an orthotropic plate, per unit of a slight tension
 * along x. */
probe_value pull_off_axis(case_run *t, refinement_level at, const orthotropic_sheet *ply,
                          double angle);

/* The bore's displacement in a thick ring under pressure, in plane strain, over Lame's. */
double ring_response(case_run *t, refinement_level at, double poisson);

#endif
