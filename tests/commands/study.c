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

TEST(levels_give_the_order_and_the_limit) {
    ASSERT_STATUS(study("--levels 4 --out o"), 0);
    ASSERT_CONTAINS(read_text("o/study.csv"), "h,unknowns,seconds,status,tip.x,tip.y,warnings\n0.25,20,");
    ASSERT_NEAR(csv_number("o/study.csv", "h", 3), 1.0 / 32, 0);
    ASSERT_CONTAINS(
        read_text("o/order.csv"),
        "quantity,behaviour,order,extrapolated,gci,uncertainty,asymptotic\ntip.x,monotone,");
    ASSERT_NEAR(csv_number("o/order.csv", "order", 0), 2, 0.01);
    ASSERT_NEAR(csv_number("o/order.csv", "extrapolated", 0), 1e-3, 1e-9);
    ck_assert_str_eq(csv_text("o/order.csv", "behaviour", 1), "round-off");
    ck_assert(file_exists("o/study-plot.pdf") && file_exists("o/order-plot.pdf"));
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
