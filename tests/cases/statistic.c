/* A history's statistics, on signals whose values are known. */
#include "cases/output/statistic.h"
#include "tests/support/test.h"

enum { MOST = 2000 };

static double values[MOST];

/* offset + size exp(-decay t) cos(2 pi f t + phase), and a ripple at 6.3 times that frequency. */
typedef struct {
    double offset, size, frequency, phase, decay, ripple;
} wave;

static samples sample(wave w, double periods, double each) {
    const samples made = {values, (size_t)(periods * each) + 1, 1 / (w.frequency * each)};
    for (size_t k = 0; k < made.count; k++) {
        const double t = (double)k * made.interval, angle = 2 * M_PI * w.frequency * t;
        values[k] = w.offset + w.size * exp(-w.decay * t) *
                                   (cos(angle + w.phase) + w.ripple * sin(6.3 * angle));
    }
    return made;
}

static wave random_wave(void) {
    const double size = pow(10, random_between(-6, 3));
    return (wave){size * random_between(-5, 5), size, pow(10, random_between(-2, 3)),
                  random_between(0, 2 * M_PI)};
}

/* At 20 frames a period, the largest frame alone may be 1.2% short. */
TEST(extremes_are_found_between_the_frames) {
    for (int trial = 0; trial < 100; trial++) {
        const wave w = random_wave();
        const samples h = sample(w, random_between(1.4, 5), random_between(20, 30));
        ASSERT_NEAR(statistic_of(MAXIMUM, h).value, w.offset + w.size, 3e-4 * w.size);
        ASSERT_NEAR(statistic_of(MINIMUM, h).value, w.offset - w.size, 3e-4 * w.size);
        ASSERT_NEAR(statistic_of(AMPLITUDE, h).value, w.size, 3e-4 * w.size);
    }
}

TEST(a_jump_or_a_kink_is_not_overshot) {
    static const double jump[] = {0, 0, 0, 0, 3, 3, 3, 3},
                        kink[] = {3.2, 2.2, 1.2, 0.2, 0.8, 1.8, 2.8};
    ASSERT_NEAR(statistic_of(MAXIMUM, (samples){jump, 8, 1}).value, 3, 0);
    ASSERT_NEAR(statistic_of(MINIMUM, (samples){jump, 8, 1}).value, 0, 0);
    ASSERT_NEAR(statistic_of(MINIMUM, (samples){kink, 7, 1}).value, 0.2, 0);
}

TEST(the_mean_is_over_time) {
    static const double ramp_and_hold[] = {1, 3, 5, 5, 5};
    ASSERT_NEAR(statistic_of(MEAN, (samples){ramp_and_hold, 5, 0.3}).value, 4, 1e-15);
}

TEST(the_frequency_holds_whatever_the_offset_the_phase_and_the_decay) {
    for (int trial = 0; trial < 200; trial++) {
        wave w = random_wave();
        w.decay = trial % 2 ? w.frequency * random_between(0, 0.7) : 0;
        const samples h = sample(w, random_between(2.9, 12), random_between(20, 60));
        ASSERT_NEAR(statistic_of(FREQUENCY, h).value, w.frequency, 1e-4 * w.frequency);
    }
}

TEST(a_higher_mode_is_not_taken_for_the_frequency) {
    for (int trial = 0; trial < 100; trial++) {
        wave w = random_wave();
        w.ripple = random_between(0.05, 0.2);
        ASSERT_NEAR(statistic_of(FREQUENCY, sample(w, 8, 100)).value, w.frequency,
                    0.01 * w.frequency);
    }
}

static void assert_no_frequency(samples h, const char *cause) {
    const measurement found = statistic_of(FREQUENCY, h);
    ck_assert(isnan(found.value));
    ASSERT_CONTAINS(found.obstacle, cause);
}

TEST(a_history_without_a_frequency_says_why) {
    assert_no_frequency(sample((wave){2, 1, 3}, 1.6, 40), "turning points");
    assert_no_frequency(sample((wave){2, 1, 3}, 20, 4.3), "frames");
    assert_no_frequency(sample((wave){2, 1e-14, 3}, 5, 40), "constant");
    for (int k = 0; k < 1000; k++)
        values[k] = sin(k * k * 4e-5);
    assert_no_frequency((samples){values, 1000, 1}, "steady");
    values[500] = NAN;
    assert_no_frequency((samples){values, 1000, 1}, "not whole");
}
