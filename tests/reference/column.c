#include "reference/column.h"
#include "tests/support/test.h"

/* Marches the slope's equation, s'' + share P s = c, from the clamp of a unit beam. Its linear
 * conditions at the tip, s' = 0 and s'' + P s = -1, then fix the two ways to start. */
static double marched_deflection(double load, double share) {
    enum { STEPS = 20000 };
    const double P = load * euler_load(1, 1), h = 1.0 / STEPS;
    double moment[2], shear[2], deflection[2] = {0};
    for (int c = 0; c < 2; c++) {
        double slope = 0, bend = 1 - c;
        for (int step = 0; step < STEPS; step++) {
            const double middle = slope + h / 2 * bend;
            deflection[c] += h * middle;
            bend += h * (c - share * P * middle);
            slope = middle + h / 2 * bend;
        }
        moment[c] = bend;
        shear[c] = c + (1 - share) * P * slope;
    }
    return (moment[1] * deflection[0] - moment[0] * deflection[1]) /
           (moment[0] * shear[1] - moment[1] * shear[0]);
}

TEST_EACH(the_amplification_solves_the_beams_equation, 2 * 4) {
    const double share = _i % 2 ? 0.5 : 1, load = (double[]){0, 1e-7, 0.5, 0.8}[_i / 2];
    ASSERT_NEAR(column_amplification(load, share) / (3 * marched_deflection(load, share)), 1, 1e-7);
}

TEST_EACH(it_is_infinite_at_the_critical_load, 2) {
    const double share = _i ? 0.5 : 1, critical = column_critical_load(share);
    ASSERT_NEAR(critical, _i ? 8.0 / 9 : 1, 1e-15);
    ASSERT_NEAR(1 / marched_deflection(critical, share), 0, 1e-7);
}

TEST(eulers_load_goes_as_stiffness_over_length_squared) {
    ASSERT_NEAR(euler_load(5, 3), 5.0 / 9 * euler_load(1, 1), 1e-15);
}

/* Marches theta'' = -P sin theta from the tip, where it is straight, until it meets the clamp. */
TEST_EACH(a_buckled_column_solves_the_elasticas_equation, 2) {
    const double h = 1e-5;
    double theta = _i ? 2.6 : 0.9, bend = 0, length = 0, along = 0, across = 0;
    while (theta > 0) {
        length += h;
        const double middle = theta + h / 2 * bend;
        along += h * cos(middle);
        across += h * sin(middle);
        bend -= h * sin(middle);
        theta = middle + h / 2 * bend;
    }
    const elastica_point tip = buckled_column_tip(1 / euler_load(1, length));
    ASSERT_NEAR(tip.along, along / length, 5e-5);
    ASSERT_NEAR(tip.deflection, across / length, 5e-5);
}
