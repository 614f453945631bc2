#include "bench/judge/ratio.h"
#include "tests/support/test.h"

/* log 2 / 2, plus or minus Student's 12.7062 for one degree of freedom, times log 2 / 2. */
TEST(two_rounds_give_students_interval) {
    const ratio found = paired_ratio((double[]){1, 2}, 2, 0.05);
    ASSERT_NEAR(found.value, sqrt(2), 1e-12);
    ASSERT_NEAR(log2(found.high), 0.5 + 0.5 * 12.7062, 1e-4);
    ASSERT_NEAR(found.low * found.high, 2, 1e-9);
}

TEST(one_round_proves_nothing) {
    ck_assert_int_eq(ratio_change(paired_ratio((double[]){3}, 1, 0.05), 0.05), TOO_NOISY);
    const ratio files = unpaired_ratio(trimmed_log_mean((double[]){1}, 1),
                                       trimmed_log_mean((double[]){3, 3, 3}, 3), 0.05);
    ck_assert_int_eq(ratio_change(files, 0.05), TOO_NOISY);
}

TEST(one_wild_round_in_eight_moves_nothing) {
    const ratio found = paired_ratio((double[]){1, 1.01, 0.99, 50, 1, 1.01, 0.99, 0.99}, 8, 0.05);
    ASSERT_NEAR(found.value, 1, 1e-3);
    ASSERT_BELOW(found.high, 1.02);
}

/* Scatter of 2%, and one time in twenty a disturbance of up to 50% either way. */
static double noisy(double time) {
    const double scatter = random_between(-0.02, 0.02) + random_between(-0.02, 0.02);
    return time * exp(scatter + (random_below(20) == 0 ? random_between(-0.4, 0.4) : 0));
}

TEST_EACH(intervals_miss_about_as_often_as_they_promise, 2) {
    enum { TRIALS = 4000 };
    int misses = 0;
    for (int case_run = 0; case_run < TRIALS; case_run++) {
        double old[10], new[16];
        for (int k = 0; k < LENGTH(old); k++)
            old[k] = noisy(1);
        for (int k = 0; k < LENGTH(new); k++)
            new[k] = noisy(1.1);
        const ratio found =
            _i ? unpaired_ratio(trimmed_log_mean(old, 10), trimmed_log_mean(new, 16), 0.05)
               : paired_ratio(new, 16, 0.05);
        misses += !(found.low <= 1.1 && 1.1 <= found.high);
    }
    ASSERT_NEAR((double)misses / TRIALS, 0.05, 0.015);
}

/* The lowest four are 1, 2, 4 and 8. Winsorised, the base-2 logarithms are 0, 1, 2 and five 3s,
 * whose squares about their mean sum to 9.5. */
TEST(a_low_mean_ignores_how_slow_the_slow_rounds_were) {
    const estimate found = low_log_mean((double[]){90, 2, 8, 1, 17, 4, 300, 9}, 8);
    ASSERT_NEAR(found.mean / M_LN2, 1.5, 1e-12);
    ASSERT_NEAR(found.variance / (M_LN2 * M_LN2), 9.5 / 12, 1e-12);
}

TEST(one_round_that_is_too_quick_does_not_move_a_low_mean) {
    double times[20] = {[7] = 0.3};
    for (int k = 0; k < 20; k++)
        times[k] += k == 7 ? 0 : k % 2 ? 5 : 9;
    ASSERT_NEAR(low_log_mean(times, 20).mean, log(5), 1e-12);
}

static const struct {
    double value, spread;
    change expected;
    bool settled;
} VERDICTS[] = {
    {1.00, 1.04, SAME, true},     {1.00, 1.06, TOO_NOISY, false}, {1.10, 1.03, SLOWER, true},
    {1.10, 1.08, SLOWER, false},  {1.10, 1.12, TOO_NOISY, false}, {0.90, 1.03, FASTER, true},
    {1.04, 1.02, SAME, false},    {1.04, 1.03, TOO_NOISY, false}, {1.051, 1.005, SLOWER, true},
    {NAN, NAN, TOO_NOISY, false},
};

TEST_EACH(the_verdict_follows_from_the_interval, LENGTH(VERDICTS)) {
    const double value = VERDICTS[_i].value, spread = VERDICTS[_i].spread;
    const ratio time = {value, value / spread, value * spread};
    ck_assert_int_eq(ratio_change(time, 0.05), VERDICTS[_i].expected);
    ck_assert(ratio_is_settled(time, 0.05) == VERDICTS[_i].settled);
}

TEST(between_files_a_change_needs_its_whole_interval_past_the_threshold) {
    ck_assert_int_eq(stored_change((ratio){1.08, 1.08 / 1.04, 1.08 * 1.04}, 0.05), TOO_NOISY);
    ck_assert_int_eq(stored_change((ratio){1.08, 1.08 / 1.02, 1.08 * 1.02}, 0.05), SLOWER);
    ck_assert_int_eq(stored_change((ratio){0.9, 0.9 / 1.02, 0.9 * 1.02}, 0.05), FASTER);
    ck_assert_int_eq(stored_change((ratio){1.01, 1.01 / 1.02, 1.01 * 1.02}, 0.05), SAME);
}
