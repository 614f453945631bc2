/* `flexy-bench peers`, on small meshes. Its own checks hold each answer to theory or to the peer's.
 */
#include "tests/support/shell.h"

TEST(fenicsx_and_flexy_solve_one_cube) {
    if (is_sanitized()) /* its time is all FEniCSx's */
        return;
    ASSERT_STATUS(shell("flexy-bench peers --quick --only fenicsx --out o"), 0);
    ck_assert_int_eq(csv_rows("o/fenicsx/solves.csv"), 4);
    ck_assert_double_gt(csv_number("o/fenicsx/targets.csv", "value", 1), 0);
}

TEST(a_missing_fenicsx_is_an_error_in_its_rows) {
    const outcome run = shell("FLEXY_PYTHON=./absent flexy-bench peers --only fenicsx --out o");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.out, "python3-dolfinx");
    ck_assert_str_eq(csv_text("o/fenicsx/targets.csv", "outcome", 1), "not measured");
}

TEST(parts_share_their_solves_and_quick_ones_are_not_judged) {
    ASSERT_STATUS(shell("flexy-bench peers --quick --only scaling,threads --only modes --out o"),
                  0);
    ck_assert_str_eq(csv_text("o/scaling/solves.csv", "cpu", 1),
                     csv_text("o/threads/solves.csv", "cpu", 0));
    ck_assert_str_eq(csv_text("o/modes/targets.csv", "outcome", 0), "");
    ck_assert(!file_exists("o/memory"));
}

TEST(calculix_and_flexy_both_reach_kelvins_field) {
    ASSERT_STATUS(shell("flexy-bench peers --quick --only kelvin --out o"), 0);
    for (int row = 0; row < csv_rows("o/kelvin/front.csv"); row++)
        ck_assert_double_ge(csv_number("o/kelvin/front.csv", "error", row),
                            csv_number("o/kelvin/front.csv", "own_error", row));
    ck_assert_double_gt(csv_number("o/kelvin/targets.csv", "value", 0), 0);
}
