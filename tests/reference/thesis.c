#include "reference/thesis.h"
#include "reference/motions.h"
#include "tests/reference/differences.h"

static void skewed(int dim, const double box[3], double X[3]) {
    X[0] = 2 * box[0] + 0.3 * sin(box[1] + 2 * box[0] * box[2]);
    X[1] = box[1] * (0.7 + 0.2 * box[0] * box[0]) - 0.4;
    X[2] = dim == 3 ? box[2] * (0.6 + 0.1 * box[1] * box[2]) : 0;
}

static void wound(int dim, const double box[3], double x[3]) {
    skewed(dim, box, x);
    const placement at = winding_motion(dim, x);
    for (int i = 0; i < 3; i++)
        x[i] = at.x[i];
}

TEST_EACH(with_one_christoffel_term_the_force_is_the_cartesian_one, 4) {
    const int dim = 2 + _i % 2;
    const thesis_scheme scheme = {dim, {0.9, 0.4}, .simplified = _i / 2};
    const double box[3] = {0.3, 0.8, dim == 3 ? 0.6 : 0};
    const partials rest = partials_of(skewed, dim, box), now = partials_of(wound, dim, box);
    double X[3], found[3], cartesian[3];
    skewed(dim, box, X);
    thesis_interior_force(&scheme, &rest, &now, found);
    (_i / 2 ? simplified_force : frozen_navier_force)(winding_motion, dim, scheme.constants, X,
                                                      cartesian);
    for (int i = 0; i < dim; i++)
        ASSERT_NEAR(found[i], cartesian[i], 1e-8);
}

/* On X = u + u^2/2 at u = 0, Gamma^1_11 = 1. Under a strain e, U^1,1 = e and U^1,11 = e. */
TEST_EACH(on_a_graded_line_each_christoffel_term_is_the_strain, 4) {
    static const double FALSE_FORCE[] = {[ONE_CHRISTOFFEL_TERM] = 0,
                                         [BOTH_CHRISTOFFEL_TERMS] = 1,
                                         [NO_CHRISTOFFEL_TERM] = 1,
                                         [BOTH_TERMS_LOWERED] = -1};
    const thesis_scheme scheme = {2, {0.9, 0.4}, .christoffel = (christoffel_terms)_i};
    const partials rest = {{{1, 0}, {0, 1}}, {{{1, 0}}}}, now = {{{1.1, 0}, {0, 1}}, {{{1.1, 0}}}};
    double f[3];
    thesis_interior_force(&scheme, &rest, &now, f);
    ASSERT_NEAR(f[0], FALSE_FORCE[_i] * 1.7 * 0.1, 1e-15);
    ASSERT_NEAR(f[1], 0, 1e-15);
}

static const pressed_ring RING = {1.2, 2.1, 1.7, 0.3, 0.05};

static void radial(const void *terms, const double at[2], double u[2]) {
    u[0] = thesis_ring_displacement(&RING, *(const christoffel_terms *)terms, at[0]);
}

TEST_EACH(each_ring_obeys_its_own_equation_and_bears_the_pressure, 3) {
    const christoffel_terms terms = (christoffel_terms)_i;
    const lame_constants c = plane_stress_constants(RING.young, RING.poisson);
    const field u = {radial, &terms};
    for (int outer = 0; outer <= 1; outer++) {
        const double r = outer ? RING.outer : RING.inner;
        ASSERT_NEAR((c.lambda + 2 * c.mu) * slope_of(u, 0, r, 0).v[0] +
                        c.lambda * value_of(u, r, 0).v[0] / r,
                    outer ? 0 : -RING.pressure, 1e-9);
    }
    /* Polar coordinates (r, angle), on the x axis. */
    const double r = 1.5, R = r + value_of(u, r, 0).v[0], dR = 1 + slope_of(u, 0, r, 0).v[0],
                 ddR = curvature_of(u, 0, 0, r, 0).v[0];
    const partials rest = {{{1, 0}, {0, r}}, {{{0, 0}, {0, 1}}, {{0, 1}, {-r, 0}}}},
                   now = {{{dR, 0}, {0, R}}, {{{ddR, 0}, {0, dR}}, {{0, dR}, {-R, 0}}}};
    double f[3];
    thesis_interior_force(&(thesis_scheme){2, c, .christoffel = terms}, &rest, &now, f);
    ASSERT_NEAR(hypot(f[0], f[1]), 0, 1e-7);
    if (terms == ONE_CHRISTOFFEL_TERM)
        ASSERT_NEAR(R - r, ring_radial_displacement(&RING, r), 1e-15);
}

/* A 2 x 1 block of 3 x 3 nodes, under a strain of 0.1 along x. */
TEST_EACH(a_node_on_a_face_bears_the_stress_on_its_share_of_it, 4) {
    double rest[18], u[18] = {0}, still[18] = {0};
    for (size_t node = 0; node < 9; node++) {
        const size_t row = node / 3;
        rest[2 * node] = (double)(node % 3);
        rest[2 * node + 1] = 0.5 * (double)row;
        u[2 * node] = 0.1 * rest[2 * node];
    }
    const thesis_scheme scheme = {2, {0.9, 0.4}, .forward = _i % 2, .plain = _i / 2};
    const node_grid grid = {{3, 3, 1}, rest, u, still};
    const node_balance side = thesis_nodal_force(&scheme, &grid, 5),
                       corner = thesis_nodal_force(&scheme, &grid, 6);
    ASSERT_NEAR(side.volume, 0.25, 1e-15);
    ASSERT_NEAR(side.area[0], 0.5, 1e-15);
    ASSERT_NEAR(side.force[0], -0.17 * 0.5, 1e-15);
    ASSERT_NEAR(corner.force[0], 0.17 * 0.25, 1e-15);
    ASSERT_NEAR(corner.force[1], -0.09 * 0.5, 1e-15);
}
