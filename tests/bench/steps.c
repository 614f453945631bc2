#include "bench/judge/steps.h"
#include "tests/support/test.h"

/* Scatter of about 1%, and one run in thirty that is 30% slow. */
static double noise(void) {
    const double scatter = random_between(-0.012, 0.012) + random_between(-0.012, 0.012);
    return scatter + (random_below(30) == 0 ? 0.3 : 0);
}

TEST(a_step_is_placed_and_noise_makes_none) {
    enum { TRIALS = 400, RUNS = 30 };
    int placed = 0, invented = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const size_t at = 5 + (size_t)trial % 20;
        double series[RUNS];
        level levels[MOST_RUNS];
        for (size_t r = 0; r < RUNS; r++)
            series[r] = noise();
        invented += find_levels(series, RUNS, 0.05, levels) > 1;
        for (size_t r = at; r < RUNS; r++)
            series[r] += 0.1;
        placed += find_levels(series, RUNS, 0.05, levels) == 2 && levels[1].first == at;
    }
    ck_assert_int_le(invented, 2);
    ck_assert_int_ge(placed, TRIALS * 19 / 20);
}

static const struct {
    double series[10];
    size_t count, levels, last_first;
} SERIES[] = {
    {{1}, 1, 1, 0},
    {{1, 2}, 2, 1, 0},
    {{1, 1, 1, 2, 2, 2}, 6, 2, 3},
    {{1, 1, 1, 1, 1, 1, 1, 2, 2}, 9, 1, 0},
    {{1, 1, 1, 1, 2, 2, 1, 1, 1, 1}, 10, 1, 0},
    {{1, 1, 1, 2, 2, 2, 2, 1, 1, 1}, 10, 3, 7},
    {{1, 1, 1, 1, 1, 1.04, 1.04, 1.04, 1.04, 1.04}, 10, 1, 0},
};

TEST_EACH(a_level_must_last_and_pass_the_threshold, LENGTH(SERIES)) {
    level levels[MOST_RUNS];
    const size_t found = find_levels(SERIES[_i].series, SERIES[_i].count, 0.05, levels);
    ck_assert_uint_eq(found, SERIES[_i].levels);
    ck_assert_uint_eq(levels[found - 1].first, SERIES[_i].last_first);
    ck_assert_uint_eq(levels[found - 1].end, SERIES[_i].count);
}
