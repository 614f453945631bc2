#include "tests/support/shell.h"

/* Its exact displacement is sin(pi x / 2), times 1e-3. */
static const char ROD[] = "parameters: {A: 1e-3}\n"
                          "body: {map: [u, v], cells: [4, 1]}\n"
                          "material: {young: 1, poisson: 0}\n"
                          "method: {degree: 1}\n"
                          "supports: [{at: {u: 0}}]\n"
                          "loads: [{body_force: [sqrt(A)^2*(pi/2)^2*sin(pi*x/2), 0]}]\n"
                          "probes: {tip: {at: {u: 1}, quantity: displacement}}\n";

static outcome study(const char *options) {
    write_text("s.yaml", ROD);
    return shell("flexy study s.yaml %s", options);
}

/* Linear elements are exact at the rod's nodes, and of second order in its energy. */
TEST(levels_give_the_order_and_the_limit) {
    ASSERT_STATUS(study("--levels 4 --set 'probes.w={quantity: energy}' --out o"), 0);
    ASSERT_CONTAINS(read_text("o/study.csv"),
                    "h,unknowns,seconds,status,tip.x,tip.y,w.kinetic,w.elastic,warnings,forces,"
                    "iterations,factorisations,time_step,w.potential,w.total\n0.25,20,");
    ASSERT_NEAR(csv_number("o/study.csv", "h", 3), 1.0 / 32, 0);
    ASSERT_CONTAINS(
        read_text("o/order.csv"),
        "quantity,behaviour,order,extrapolated,gci,uncertainty,asymptotic\ntip.x,round-off,");
    const double energy = 1e-6 * M_PI * M_PI / 16,
                 error = energy - csv_number("o/study.csv", "w.elastic", 3);
    ASSERT_NEAR(csv_number("o/order.csv", "order", 3), 2, 0.01);
    ASSERT_NEAR(csv_number("o/order.csv", "extrapolated", 3), energy, 1e-6 * energy);
    ASSERT_NEAR(csv_number("o/order.csv", "uncertainty", 3), 1.25 * error, 0.02 * error);
    ck_assert_str_eq(csv_text("o/order.csv", "asymptotic", 3), "yes");
    ck_assert(file_exists("o/study-plot.pdf") && file_exists("o/order-plot.pdf"));
}

/* Its last two levels agree by chance, at an order near 6, and the GCI is 1,100 times too small. */
TEST(the_band_covers_the_thick_plates_published_stress) {
    ASSERT_STATUS(shell("flexy study \"$SOURCE/tests/bands/le10.yaml\" --no-figures --out o"), 0);
    const double error = fabs(csv_number("o/study.csv", "D.yy", 2) + 5.38),
                 band = csv_number("o/order.csv", "uncertainty", 1);
    ck_assert_msg(band >= error && band < 10 * error, "the band is %g, and the error %g", band,
                  error);
    ck_assert_str_eq(csv_text("o/order.csv", "asymptotic", 1), "no");
}

TEST(two_levels_give_a_band) {
    ASSERT_STATUS(study("--levels 2 --set 'probes={w: {quantity: energy}}' --no-figures --out o"),
                  0);
    ck_assert_str_eq(csv_text("o/order.csv", "behaviour", 1), "undetermined");
    ASSERT_BELOW(1e-6 * M_PI * M_PI / 16 - csv_number("o/study.csv", "w.elastic", 1),
                 csv_number("o/order.csv", "uncertainty", 1));
}

TEST(vary_makes_every_combination_and_keeps_brackets_whole) {
    ASSERT_STATUS(study("--vary 'body.cells=[4,1],[8, 2]' --vary method.scheme=variational,nodal "
                        "--set method.degree=2 --out o"),
                  0);
    ck_assert_int_eq(csv_rows("o/study.csv"), 4);
    ck_assert_str_eq(csv_text("o/study.csv", "body.cells", 2), "[8, 2]");
    ck_assert_str_eq(csv_text("o/study.csv", "method.scheme", 3), "nodal");
    ASSERT_NEAR(csv_number("o/study.csv", "tip.x", 2), 1e-3, 1e-8);
    ck_assert(file_exists("o/study-plot.png"));
}

TEST(a_failed_run_is_a_marked_row) {
    const outcome run = study("--vary 'supports.0.fix=[y],[x,y]' --levels 3 --out o");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "drift");
    ck_assert_str_eq(csv_text("o/study.csv", "status", 0), "failed");
    ck_assert_str_eq(csv_text("o/study.csv", "tip.x", 0), "");
    ck_assert_str_eq(csv_text("o/study.csv", "status", -1), "ok");
    ck_assert_str_eq(csv_text("o/order.csv", "supports.0.fix", 0), "[x,y]");
}

TEST(shards_under_gnu_parallel_merge_into_the_whole) {
    ASSERT_STATUS(study("--vary A=1e-3,2e-3 --levels 3 --no-figures --out whole"), 0);
    ASSERT_STATUS(shell("HOME=. parallel --will-cite flexy study s.yaml --vary A=1e-3,2e-3 "
                        "--levels 3 --no-figures --shard {}/4 --out p{} ::: 1 2 3 4"),
                  0);
    ASSERT_STATUS(shell("flexy report p3 p1 p4 p2 --no-figures --out merged"), 0);
    ASSERT_STATUS(
        shell("for f in order.csv study-plot.csv; do cmp whole/$f merged/$f || exit; done; "
              "cut -d, -f1-3,5- whole/study.csv >a; cut -d, -f1-3,5- merged/study.csv | cmp a"),
        0);
    const outcome lacking = shell("flexy report p1 p3 p4 --no-figures --out lacking");
    ASSERT_STATUS(lacking, 3);
    ASSERT_CONTAINS(lacking.err, "shard 2/4 is missing");
    ASSERT_STATUS(study("--vary A=1e-3,3e-3 --levels 3 --shard 2/4 --no-figures --out other"), 0);
    ASSERT_STATUS(shell("flexy report p1 other --out mixed"), 2);
}
