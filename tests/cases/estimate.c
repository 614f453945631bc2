#include "cases/output/estimate.h"
#include "tests/support/test.h"

static estimate of_values(size_t count, const double *h, const double *value, double formal) {
    return estimate_of(&(refinement){count, h, value, .formal = {formal, formal}});
}

TEST_EACH(a_power_law_gets_its_error_times_the_safety_factor, 20) {
    seed_random(_i);
    const double order = random_between(0.5, 5), factor = random_between(-2, 2);
    double h[4], value[4];
    for (int level = 0; level < 4; level++) {
        h[level] = level ? h[level - 1] / random_between(1.2, 3) : 1;
        value[level] = 3 + factor * pow(h[level], order);
    }
    const estimate told = of_values(3, h + 1, value + 1, order),
                   steady = of_values(4, h, value, NAN);
    ck_assert(told.is_asymptotic && steady.is_asymptotic);
    ASSERT_NEAR(told.uncertainty / fabs(value[3] - 3), 2, 1e-6);
    ASSERT_NEAR(steady.uncertainty / fabs(value[3] - 3), 1.25, 1e-6);
    ck_assert(!of_values(3, h + 1, value + 1, 1.3 * order).is_asymptotic);
}

static const double HALVED[] = {0.4, 0.2, 0.1, 0.05};

/* h^2 - 3.3 h^3 changes little between the last two levels, though neither is near zero. */
TEST(errors_that_cancel_do_not_narrow_the_band) {
    double value[3];
    const double h[] = {0.8, 0.26, 0.13};
    for (int level = 0; level < 3; level++)
        value[level] = h[level] * h[level] * (1 - 3.31 * h[level]);
    const estimate judged = of_values(3, h, value, 2);
    ck_assert(judged.found.order > 4 && !judged.is_asymptotic);
    ASSERT_BELOW(fabs(judged.found.gci * value[2]), 0.01 * value[2]);
    ASSERT_BELOW(value[2], judged.uncertainty);
}

TEST(two_levels_get_a_band_and_no_order) {
    const estimate judged = of_values(2, HALVED, (double[]){1.4, 1.2}, NAN);
    ck_assert(judged.found.behaviour == UNDETERMINED && isnan(judged.found.order));
    ck_assert(!judged.is_asymptotic);
    ASSERT_NEAR(judged.uncertainty, 3 * 0.2, 1e-12);
}

TEST(changes_that_do_not_fall_bound_nothing) {
    ck_assert(isinf(of_values(4, HALVED, (double[]){1, 2, 3, 4}, 2).uncertainty));
    ck_assert(isinf(of_values(3, HALVED, (double[]){1, 2, 5}, 2).uncertainty));
    ASSERT_NEAR(of_values(4, HALVED, (double[]){1, 2, 2.01, 2.03}, 2).uncertainty, 3 * 1.03, 1e-12);
}

TEST_EACH(the_band_holds_on_close_levels_with_a_second_term, 40) {
    seed_random(_i);
    const double ratio = random_between(1.01, 1.3), second = random_between(-1, 3);
    double h[3], value[3];
    for (int level = 0; level < 3; level++) {
        h[level] = 0.2 / pow(ratio, level);
        value[level] = h[level] * h[level] * (1 + second * h[level]);
    }
    const double share = of_values(3, h, value, 2).uncertainty / value[2];
    ck_assert_msg(share >= 1 && share < 10, "the band is %g times the error", share);
}

TEST(the_band_is_no_narrower_than_the_digits_printed) {
    const estimate judged = estimate_of(
        &(refinement){4, HALVED, (double[]){1.23, 1.24, 1.24, 1.24}, .rounding = 0.005});
    ASSERT_BELOW(0.005, judged.uncertainty);
}

/* The last two levels are too close, so the three that are far enough apart must give the order. */
TEST(a_level_too_close_to_the_finest_is_passed_over) {
    const double h[] = {0.9, 0.4, 0.21, 0.2};
    double value[4];
    for (int level = 0; level < 4; level++)
        value[level] = 3 + 0.7 * h[level] * h[level] + (level == 2 ? 0.004 : 0);
    ASSERT_NEAR(of_values(4, h, value, 2).found.order, 2, 1e-9);
}
