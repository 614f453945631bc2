#include "reference/round.h"
#include "tests/reference/differences.h"

static void stretched(const void *plate, const double at[2], double x[2]) {
    holed_plate_displacement(plate, at, x);
    x[0] += at[0];
    x[1] += at[1];
}

TEST(the_holed_plate_is_in_equilibrium_with_a_free_hole) {
    const holed_plate plate = {0.7, 0.02, plane_stress_constants(3, 0.3)};
    const elastic_motion motion = {{stretched, &plate}, plate.constants, false};
    ASSERT_PAIR(force_of(&motion, 0.9, 0.6), 0, 0, 1e-8);
    ASSERT_PAIR(traction_of(&motion, 0, 0.7, 0), 0, 0, 1e-9);
    ASSERT_PAIR(traction_of(&motion, 1, 0, 0.7), 0, 0, 1e-9);
    ASSERT_PAIR(traction_of(&motion, 0, 0, 0.7), 0.06, 0, 1e-9);
    ASSERT_PAIR(traction_of(&motion, 0, 90, 70), 0.02, 0, 1e-5);
}

static void swollen(const void *tube, const double at[2], double x[2]) {
    const double radius = hypot(at[0], at[1]);
    for (int i = 0; i < 2; i++)
        x[i] = at[i] * (1 + compound_tube_displacement(tube, radius) / radius);
}

TEST(the_compound_tube_is_in_equilibrium_and_whole) {
    const compound_tube tube = {
        {1.1, 1.6, 2.5}, 0.1, {solid_constants(3, 0.3), solid_constants(7, 0.2)}};
    const elastic_motion inner = {{swollen, &tube}, tube.constants[0]},
                         outer = {{swollen, &tube}, tube.constants[1]};
    ASSERT_PAIR(force_of(&inner, 1.0, 0.8), 0, 0, 1e-8);
    ASSERT_PAIR(force_of(&outer, 1.2, 1.7), 0, 0, 1e-8);
    ASSERT_PAIR(traction_of(&inner, 0, 1.1, 0), -0.1, 0, 1e-9);
    ASSERT_PAIR(traction_of(&outer, 1, 0, 2.5), 0, 0, 1e-9);
    ASSERT_NEAR(compound_tube_displacement(&tube, 1.6 - 1e-9),
                compound_tube_displacement(&tube, 1.6 + 1e-9), 1e-9);
}
