#include "reference/arch.h"
#include "tests/support/test.h"

TEST(an_archs_load_peaks_at_its_limit_point) {
    const double height = arch_limit_height(5.3), peak = arch_load(5.3, height);
    ASSERT_NEAR(arch_load(5.3, height + 1e-4), arch_load(5.3, height - 1e-4), 1e-11);
    ck_assert(peak > arch_load(5.3, height + 1e-4));
    /* Timoshenko and Gere's 1 + sqrt(4 (1 - m)^3 / 27 m^2), for m = 4 I / (A a^2). */
    const double m = 4 / (5.3 * 5.3);
    ASSERT_NEAR(peak / 5.3, 1 + sqrt(4 * pow(1 - m, 3) / (27 * m * m)), 1e-13);
}

TEST_EACH(its_branch_meets_it_at_the_bifurcations, 2) {
    const double height = (_i ? -1 : 1) * arch_bifurcation_height(5.3);
    ASSERT_NEAR(arch_branch_load(5.3, height), arch_load(5.3, height), 1e-13);
}
