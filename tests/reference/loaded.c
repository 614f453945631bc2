#include "reference/loaded.h"
#include "tests/reference/differences.h"

static const graded_bar BAR = {1.7, 2.1, 3.2, 0.35};
static const double OMEGA = 1.3;

static void vibrating(const void *shaken, const double at[2], double value[2]) {
    const bar_section found = (*(const int *)shaken ? shaken_bar : driven_bar)(&BAR, OMEGA, at[0]);
    value[0] = found.displacement;
    value[1] = found.strain;
}

TEST_EACH(the_vibrating_bar_obeys_its_equation_and_its_ends, 2) {
    const field u = {vibrating, &_i};
    ASSERT_NEAR(value_of(u, 0, 0).v[0], _i, 1e-15);
    ASSERT_NEAR(BAR.young * value_of(u, BAR.length, 0).v[1], 1 - _i, 1e-15);
    for (int k = 1; k <= 3; k++) {
        const pair at = value_of(u, 0.4 * k, 0);
        ASSERT_PAIR(slope_of(u, 0, 0.4 * k, 0), at.v[1],
                    -bar_density(&BAR, 0.4 * k) * OMEGA * OMEGA * at.v[0] / BAR.young, 1e-8);
    }
}

/* Seen from a support that is shaken slowly, the bar is under a gravity of omega^2. */
TEST(the_sag_is_that_of_a_slowly_shaken_bar) {
    ASSERT_NEAR((shaken_bar(&BAR, 1e-3, BAR.length).displacement - 1) / 1e-6, bar_sag(&BAR), 1e-6);
}

TEST_EACH(the_pressed_stretch_balances_the_pressure_on_the_current_area, 2) {
    const int dim = 2 + _i;
    const double s = pressed_stretch(dim, (lame_constants){0.9, 0.4}, 0.7);
    ASSERT_NEAR(0.9 * dim * (s - 1) + 0.8 * (s - 1), -0.7 * pow(s, dim - 1), 1e-15);
}
