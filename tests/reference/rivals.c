#include "reference/rivals.h"
#include "reference/spin_up.h"
#include "tests/support/test.h"

#include <math.h>

static const spun_beam BEAM = {10, 2.8e7, 1.4e4, 1.2, 6, 15};

TEST(the_spun_beam_has_its_known_lag_and_extension) {
    enum { COUNT = 401 };
    double lag[COUNT];
    ck_assert(spin_up_lag(&BEAM, ALONG_BEAM, 0.02, COUNT, lag));
    int at = 0;
    for (int k = 0; k < COUNT; k++)
        at = lag[k] > lag[at] ? k : at;
    ASSERT_NEAR(lag[at], 0.574, 5e-4);
    ASSERT_NEAR(0.02 * at, 6.76, 0.011);
    ASSERT_NEAR(steady_extension(&BEAM), 5.143e-4, 5e-8);
    ASSERT_NEAR(hub_angle(&BEAM, 16), 45 + 6, 1e-12);
}

TEST_EACH(a_linear_beam_diverges_only_past_its_first_frequency, 2) {
    spun_beam beam = BEAM;
    beam.speed = divergence_speed(&BEAM) * (_i ? 1.03 : 0.97);
    double lag[2];
    ck_assert(spin_up_lag(&beam, ALONG_HUB, 25, 2, lag));
    ck_assert(_i ? lag[1] > 100 : fabs(lag[1]) < 1);
    ASSERT_NEAR(divergence_speed(&BEAM), 3.80, 0.005);
}

TEST(spectral_radii_have_their_limits) {
    ASSERT_NEAR(recurrence_radius(symplectic_euler_recurrence(1.99)), 1, 1e-12);
    ASSERT_NEAR(recurrence_radius(symplectic_euler_recurrence(2.5)), 4, 1e-12);
    ASSERT_NEAR(recurrence_radius(bdf2_recurrence(0.02)), 1 - pow(0.02, 4) / 4, 1e-10);
    ASSERT_NEAR(recurrence_radius(bdf2_recurrence(1e6)), 1 / sqrt(2e6), 2e-6);
    ASSERT_NEAR(recurrence_radius(generalised_alpha_recurrence(1e6, 0.6)), 0.6, 1e-3);
    ASSERT_NEAR(recurrence_radius(generalised_alpha_recurrence(3, 1)), 1, 1e-12);
}

TEST(slight_turns_and_loads_give_the_linear_answers) {
    ASSERT_NEAR(error_after_quaternion_sweep(3, 1e-5), 1e-5 / 3, 1e-14);
    ASSERT_NEAR(error_after_quaternion_sweep(2, 1e-2), -1e-6 / 3, 1e-10);
    ASSERT_NEAR(mean_axes_tip(1e-4).deflection, 1e-4 / 3, 1e-12);
    ASSERT_NEAR(one_rotation_energy(0.1), pow(0.1, 4) / 160, 1e-9);
}
