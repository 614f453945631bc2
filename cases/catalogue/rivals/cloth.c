/* The particle cloth, against sums over its links, corners and lines. */
#include "cases/catalogue/laws/material_test.h"
#include "cases/catalogue/rivals/rivals.h"
#include "reference/rivals.h"

enum { SLENDERNESS = 3 };
static const double SLIGHT = 1e-7, SHEAR_MODULUS = 1 / 2.6;

static void bent(const flexy_point *point, const void *context, double x[3]) {
    (void)context;
    x[0] = point->rest[0] * (1 - SLIGHT * point->rest[1]);
    x[1] = point->rest[1] + SLIGHT * point->rest[0] * point->rest[0] / 2;
}

/* Over a beam's. */
static double excess_energy(case_run *t, refinement_level at) {
    static const box_shape strip = {{0, -0.5, 0}, {SLENDERNESS, 0.5, 0}};
    const flexy_problem problem =
        box_problem(&strip, (cells){2, {SLENDERNESS * at.n, at.n}}, at.method);
    test_body body = test_body_new(t, &problem);
    test_body_place(&body, bent, NULL);
    const double energy = test_body_probe(&body, FLEXY_ENERGY, WHOLE_BODY).v[1];
    test_body_free(&body);
    return energy / (SLENDERNESS * SLIGHT * SLIGHT / 24) - 1;
}

void check_particles(case_run *t) {
    const refinement_level block = {&PARTICLES, 2, 3};
    const uniaxial_state bar = pull(t, block, 0.3, 1.4);
    check_near(t, "particles.tension", bar.force, 0.4, 1e-12, "a link has the modulus E");
    check_near(t, "particles.width", bar.lateral, 1, 1e-12,
               "nothing couples the links along u to those along v");
    check_near(t, "particles.shear",
               stress_under(t, block, (matrix){{{1, SLIGHT, 0}, {0, 1, 0}, {0, 0, 1}}}).v[1],
               SHEAR_MODULUS * SLIGHT, 10 * SLIGHT, "a corner has the modulus μ");
    const double coarse = excess_energy(t, (refinement_level){&PARTICLES, 2, 2});
    check_near(t, "particles.bending", 1 + coarse,
               particle_bending_ratio(2 * SLENDERNESS, 2, SHEAR_MODULUS), 10 * SLIGHT,
               "the sum over its links, corners and lines");
    const refinement_report errors = refinement_report_new(
        t, "particles", "The particle cloth's energy in pure bending, against a beam's.",
        THROUGH_DEPTH, "Relative excess");
    const refinement_result found =
        run_refinement(t, errors, (refinement){&PARTICLES, 2, 2, 4, excess_energy});
    check_order(t, "order.particles", found, 2, 2.2,
                "each part of the excess falls as the cell's square");
    series_slope(found.series, 2, false);
    FINDING(
        t,
        "The particle cloth meets E and μ along its grid, but its Poisson ratio is 0. Two cells "
        "deep it stores %.0f%% too much in bending, and that falls at order %.1f.",
        100 * coarse, found.trend.order);
}
