#include "tests/support/shell.h"

/* A hundred, in tens so that no test is long. Under the sanitizers, which slow a run, twenty. */
TEST_EACH(no_awkward_scene_is_silently_wrong, 10) {
    const outcome run = shell("\"$SOURCE\"/tests/awkward/survey --first %d --count %d >counts.csv",
                              10 * _i, is_sanitized() ? 2 : 10);
    ASSERT_STATUS(run, 0);
    ASSERT_NEAR(csv_number("counts.csv", "silently wrong", -1), 0, 0);
    ck_assert(csv_number("counts.csv", "right", -1) + csv_number("counts.csv", "flagged", -1) > 0);
}
