#include "tests/support/shell.h"

/* A hundred, in tens so that no test is long. Under the sanitizers, which slow a run, twenty. */
TEST_EACH(no_awkward_scene_is_silently_wrong, 10) {
    const outcome run = shell("\"$SOURCE\"/tests/awkward/survey --first %d --count %d >counts.csv",
                              10 * _i, is_sanitized() ? 2 : 10);
    ASSERT_STATUS(run, 0);
    ASSERT_NEAR(csv_number("counts.csv", "silently wrong", -1), 0, 0);
    ck_assert(csv_number("counts.csv", "right", -1) + csv_number("counts.csv", "flagged", -1) > 0);
}

/* Scenes that the survey once found silently wrong: thin free bodies' modes, a thin column's
 * stability, errors that add up after a brief pulse, and slow convergence beside a clamp. */
TEST_EACH(a_scene_that_was_once_silently_wrong_is_not, 9) {
    const int seeds[] = {863, 1011, 1013, 1088, 1383, 1493, 1529, 1646, 1745};
    ASSERT_STATUS(shell("\"$SOURCE\"/tests/awkward/survey --first %d --count 1", seeds[_i]), 0);
}
