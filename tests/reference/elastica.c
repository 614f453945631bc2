#include "reference/elastica.h"
#include "reference/frozen.h"
#include "tests/reference/differences.h"

/* The load PL^2/EI, then the tip's retreat and deflection over the length. */
static const double TIPS[][3] = {{0.5, 0.0159189625, 0.1621435757},
                                 {1, 0.0564332363, 0.3017207738},
                                 {2, 0.1606417208, 0.4934574804},
                                 {5, 0.3876283607, 0.7137915236},
                                 {10, 0.5549955978, 0.8106090249}};

TEST_EACH(the_tip_is_as_tabulated, LENGTH(TIPS)) {
    const elastica_point tip = elastica_at(TIPS[_i][0], 1);
    ASSERT_NEAR(1 - tip.along, TIPS[_i][1], 1e-10);
    ASSERT_NEAR(tip.deflection, TIPS[_i][2], 1e-10);
}

static void centre_line(const void *load, const double s[2], double x[2]) {
    const elastica_point point = elastica_at(*(const double *)load, s[0]);
    x[0] = point.along;
    x[1] = point.deflection;
}

TEST_EACH(it_is_clamped_inextensible_and_bent_by_the_loads_moment, LENGTH(TIPS)) {
    const double load = TIPS[_i][0];
    const field line = {centre_line, &load};
    ASSERT_PAIR(value_of(line, 0, 0), 0, 0, 1e-14);
    ASSERT_PAIR(slope_of(line, 0, 0, 0), 1, 0, 1e-8);
    for (int k = 1; k < 5; k++) {
        const double s = 0.2 * k, arm = value_of(line, 1, 0).v[0] - value_of(line, s, 0).v[0];
        const pair t = slope_of(line, 0, s, 0), bend = curvature_of(line, 0, 0, s, 0);
        ASSERT_NEAR(hypot(t.v[0], t.v[1]), 1, 1e-8);
        ASSERT_NEAR(t.v[0] * bend.v[1] - t.v[1] * bend.v[0], load * arm, 1e-7);
    }
}

TEST(the_ends_of_its_range_meet_their_asymptotes_and_beyond_them_is_nan) {
    ASSERT_NEAR(elastica_at(1e-3, 1).deflection, 1e-3 / 3, 1e-9);
    ASSERT_NEAR(elastica_at(100, 1).along, sqrt(2.0 / 100), 1e-7);
    ck_assert(isnan(elastica_at(0, 1).along) && isnan(elastica_at(101, 1).deflection));
}

TEST_EACH(a_rod_that_loses_nothing_is_the_elastica, 3) {
    const double load = (const double[]){0.1, 2, 5}[_i];
    const elastica_point rod = frozen_elastica_tip(load, 0), exact = elastica_at(load, 1);
    ASSERT_NEAR(rod.along, exact.along, 1e-9);
    ASSERT_NEAR(rod.deflection, exact.deflection, 1e-9);
}

/* The lost term is of third order in the load. */
TEST(a_frozen_rod_leaves_the_elastica_as_the_cube_of_the_load) {
    const double gap = frozen_elastica_tip(0.1, 0.5).deflection - elastica_at(0.1, 1).deflection;
    ASSERT_NEAR((frozen_elastica_tip(0.2, 0.5).deflection - elastica_at(0.2, 1).deflection) / gap,
                8, 0.2);
}

TEST(in_one_frame_the_beam_is_linear_and_has_no_mean_slope) {
    const elastica_point tip = one_frame_tip(2);
    ASSERT_NEAR(hypot(tip.along, tip.deflection), 1, 1e-15);
    ASSERT_NEAR(-tip.deflection + 2 * tip.along / 3, 0, 1e-15);
}
