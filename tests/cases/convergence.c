#include "cases/output/convergence.h"
#include "tests/support/test.h"

/* The worked example of NASA's tutorial on grid convergence, after Roache. */
TEST(three_levels_give_order_limit_and_index) {
    const convergence found =
        converge_to_limit(3, (double[]){4, 2, 1}, (double[]){0.96178, 0.96854, 0.97050}, 0);
    ck_assert_int_eq(found.behaviour, MONOTONE);
    ASSERT_NEAR(found.order, 1.7862, 5e-5);
    ASSERT_NEAR(found.extrapolated, 0.971300, 5e-7);
    ASSERT_NEAR(found.gci, 0.001031, 5e-7);
}

TEST_EACH(a_power_law_is_recovered_from_uneven_ratios, 20) {
    seed_random(_i);
    const double order = random_between(0.5, 5), limit = random_between(-3, 3),
                 factor = random_between(0.5, 2);
    double h[4] = {1}, value[4], error[4];
    for (int level = 0; level < 4; level++) {
        h[level] = level ? h[level - 1] / random_between(1.2, 3) : 1;
        error[level] = factor * pow(h[level], order);
        value[level] = limit + error[level];
    }
    ASSERT_NEAR(converge_to_zero(4, h, error, 0).order, order, 1e-9);
    ASSERT_NEAR(converge_to_limit(4, h, value, 0).order, order, 1e-6);
    ASSERT_NEAR(converge_to_limit(4, h, value, 0).extrapolated, limit, 1e-8);
}

static const struct {
    double error[4];
    behaviour behaviour;
    double order;
} REFINEMENTS[] = {{{8, 4, 2, 1}, MONOTONE, 1},
                   {{1, 4, 16, 64}, DIVERGING, -2},
                   {{4, 2, 1, 1}, STALLED, 0},
                   {{4, 1, 8, 2}, OSCILLATING, 2},
                   {{1e-3, 1.25e-4, 3e-16, 5e-16}, MONOTONE, 3},
                   {{1e-15, 3e-16, 2e-15, 0}, ROUND_OFF, NAN},
                   {{4, 2, NAN, 1}, DIVERGING, NAN}};

TEST_EACH(a_refinement_is_classed_and_its_order_signed, LENGTH(REFINEMENTS)) {
    const convergence found =
        converge_to_zero(4, (double[]){8, 4, 2, 1}, REFINEMENTS[_i].error, 1e-12);
    ck_assert_int_eq(found.behaviour, REFINEMENTS[_i].behaviour);
    if (isnan(REFINEMENTS[_i].order))
        ck_assert(isnan(found.order));
    else
        ASSERT_NEAR(found.order, REFINEMENTS[_i].order, 1e-12);
}

TEST(no_limit_is_given_for_values_that_do_not_converge) {
    const double h[] = {4, 2, 1};
    const convergence swinging = converge_to_limit(3, h, (double[]){1, 2, 1.5}, 0);
    const convergence growing = converge_to_limit(3, h, (double[]){1, 2, 4}, 0);
    ck_assert(swinging.behaviour == OSCILLATING && isnan(swinging.extrapolated));
    ck_assert(growing.behaviour == DIVERGING && isnan(growing.extrapolated));
    ASSERT_NEAR(growing.order, -1, 1e-9);
}
