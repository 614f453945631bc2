#include "tests/support/shell.h"

#include <string.h>

TEST(a_passing_case_leaves_every_file) {
    const outcome run = shell("flexy-fixture verify passes --out o");
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.out, "2 passed, 0 failed, 0 skipped\no\n");
    ck_assert_str_eq(run.err, "");
    ASSERT_STATUS(shell("cd o && ls index.html run.json junit.xml && cd passes && ls case.json "
                        "squares.tex parabola.gp "
                        "parabola.pdf parabola.svg parabola.png"),
                  0);
    ASSERT_NEAR(csv_number("o/passes/squares.csv", "square", 1), 1.0 / 3, 0);
    ASSERT_NEAR(csv_number("o/checks.csv", "value", 0), sqrt(2), 0);
    ck_assert_str_eq(csv_text("o/checks.csv", "verdict", 0), "pass");
    ASSERT_STATUS(
        shell("cd o/passes && mv parabola.svg old && gnuplot parabola.gp && cmp old parabola.svg"),
        0);
}

TEST(quick_skips_and_draws_nothing_and_refine_adds_levels) {
    ASSERT_CONTAINS(shell("flexy-fixture verify passes --quick --refine 2 --out o").out,
                    "1 passed, 0 failed, 1 skipped");
    ck_assert_str_eq(csv_text("o/checks.csv", "verdict", 1), "skipped");
    ck_assert_int_eq(csv_rows("o/passes/squares.csv"), 7);
    ck_assert(!file_exists("o/passes/parabola.pdf"));
}

TEST(a_failed_check_is_status_1) {
    const outcome run = shell("flexy-fixture verify fails --out o");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.out, "FAIL fails/large: 2 is not in");
    ASSERT_CONTAINS(read_text("o/junit.xml"), "failures=\"2\"");
}

TEST(brief_prints_the_failures_and_a_line_a_case) {
    const outcome run = shell("flexy-fixture verify passes fails --brief --no-figures --out o");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.out, "  passes: of 2 checks, 2 passed\n  FAIL fails/large: 2 is not in");
    ck_assert_ptr_null(strstr(run.out, "=="));
    ck_assert(file_exists("o/passes/squares.csv"));
}

TEST(checks_of_behaviour_are_counted_apart) {
    ASSERT_CONTAINS(shell("flexy-fixture verify passes behaves --no-figures --out o").out,
                    "4 passed, 1 failed, 0 skipped; of those passed, 3 test a figure and 1 "
                    "behaviour only\n");
    ASSERT_CONTAINS(read_text("o/checks.csv"), "case,check,value,low,high,verdict,reason,kind\n");
    ck_assert_str_eq(csv_text("o/checks.csv", "kind", -3), "quantitative");
    ck_assert_str_eq(csv_text("o/checks.csv", "kind", -2), "behaviour");
    ck_assert_str_eq(csv_text("o/checks.csv", "kind", -1), "behaviour");
    ASSERT_CONTAINS(read_text("o/index.html"), "3 test a figure and 1 behaviour only");
}

TEST(a_check_of_release_0_1_has_no_kind_beside_new_ones) {
    ASSERT_STATUS(shell("cp -r \"$SOURCE/tests/released/0.1.0/results\" o; "
                        "flexy verify cook --no-figures --out o"),
                  0);
    ck_assert_str_eq(csv_text("o/checks.csv", "case", 0), "curved-rod");
    ck_assert_str_eq(csv_text("o/checks.csv", "kind", 0), "");
    ASSERT_STATUS(shell("grep '^cook,.*,quantitative$' o/checks.csv"), 0);
}

TEST(junit_suits_jenkins_and_gitlab) {
    ASSERT_STATUS(shell("flexy-fixture verify passes behaves --quick --out o"), 1);
    const char *xml = read_text("o/junit.xml");
    ASSERT_CONTAINS(xml, "<testsuites name=\"flexy\" tests=\"5\" failures=\"1\" errors=\"0\">");
    ASSERT_CONTAINS(xml, "name=\"passes\" tests=\"2\" failures=\"0\" errors=\"0\" skipped=\"1\">");
    ASSERT_CONTAINS(xml, "\">2 is not in [0, 1]: it is &lt;less&gt; &amp; less</failure>");
}

static const char *const UNFINISHED[][2] = {
    {"crashes", "signal 9"}, {"diverges", "drift"}, {"checks-nothing", "checks nothing"}};

TEST_EACH(a_case_that_ends_badly_is_status_3_and_the_others_run, LENGTH(UNFINISHED)) {
    const outcome run =
        shell("flexy-fixture verify %s fails passes -j1 --no-figures --out o", UNFINISHED[_i][0]);
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, UNFINISHED[_i][1]);
    ck_assert_str_eq(csv_text("o/checks.csv", "verdict", -1), "error");
    ck_assert_int_eq(csv_rows("o/passes/squares.csv"), 5);
    ck_assert_int_eq(file_exists("o/diverges/before.csv"), _i == 1);
}

TEST(an_interrupt_keeps_the_finished_cases) {
    const outcome run =
        shell("flexy-fixture verify passes interrupts fails -j1 --no-figures --out o");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "interrupted");
    ck_assert_int_eq(csv_rows("o/checks.csv"), 2);
}

TEST(without_gnuplot_the_tables_are_kept_and_report_draws_later) {
    const outcome run = shell("PATH='%s' flexy-fixture verify passes --out o", build_folder());
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, "gnuplot");
    ck_assert(file_exists("o/passes/squares.csv") && !file_exists("o/passes/parabola.pdf"));
    ASSERT_STATUS(shell("flexy report o"), 0);
    ck_assert(file_exists("o/passes/parabola.pdf"));
}

/* A limit on the size of files fails a write as a full disk does. */
TEST_EACH(a_failed_write_is_status_3_and_leaves_no_half_file, 2) {
    const outcome run =
        shell("ulimit -f %d; flexy-fixture verify passes --out o >/dev/null", _i ? 16 : 1);
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, _i ? "parabola" : "cannot write");
    ck_assert_str_eq(shell("find o -name '*.part' -o -name '*.png'").out, "");
}

static const char *const MISUSES[][2] = {
    {"verify cantilevr", "nearest is 'cantilever'"},
    {"verfy", "nearest is 'verify'"},
    {"verify --quik", "nearest is --quick"},
    {"verify -j 0", "whole number"},
    {"verify --refine", "needs a value"},
    {"verify --shard 3/2", "I from 1 to N"},
    {"verify cook --shard 2/2", "empty"},
    {"verify swing", "nothing to verify"},
    {"verify absent.yaml", "cannot read absent.yaml"},
    {"run swign", "nearest built-in one is 'swing'"},
    {"run cantilever --set Load=3", "nearest is 'load'"},
    {"run cantilever --set method.degre=3", "nearest is 'degree'"},
    {"run cantilever --set load", "KEY=VALUE"},
    {"study cantilever --vary load=1,,2", "empty"},
    {"study cantilever --vary material.poisson=0,0.7", "0.7"},
    {"study cantilever --levels 20", "memory"},
    {"report .", "no results"},
    {"", "flexy verify"}};

TEST_EACH(misuse_is_status_2_and_writes_nothing, LENGTH(MISUSES)) {
    const outcome run = shell("flexy %s", MISUSES[_i][0]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, MISUSES[_i][1]);
    ck_assert(!file_exists("flexy-out"));
}

TEST(a_later_run_replaces_only_its_own_cases_and_files) {
    ASSERT_STATUS(
        shell("flexy-fixture verify passes fails --no-figures --out o; touch o/passes/mine.csv"),
        0);
    ASSERT_STATUS(shell("sed -i 's/\"build\": \"/&old/' o/fails/case.json; flexy-fixture verify "
                        "passes --quick --out o"),
                  0);
    ck_assert_int_eq(csv_rows("o/checks.csv"), 4);
    ck_assert(file_exists("o/passes/mine.csv"));
    ASSERT_CONTAINS(read_text("o/index.html"), "another build");
}

TEST(tables_do_not_depend_on_the_number_of_jobs) {
    ASSERT_STATUS(
        shell("for j in 1 2; do flexy verify alignments cook --quick -j$j --out o$j || exit; done; "
              "diff -r -x '*.json' o1 o2"),
        0);
}

TEST(a_scene_is_a_case_and_the_program_needs_no_source) {
    ASSERT_STATUS(
        shell("cp \"$SOURCE/cases/examples/cantilever.yaml\" 'my beam.yaml'; cp '%s/flexy' moved; "
              "./moved verify 'my beam.yaml' cook --no-figures --out o",
              build_folder()),
        0);
    ck_assert_str_eq(csv_text("o/checks.csv", "case", 0), "cook");
    ck_assert_str_eq(csv_text("o/checks.csv", "case", -1), "my-beam");
    ck_assert_str_eq(csv_text("o/checks.csv", "check", -2), "tip.y@0.5");
    ASSERT_CONTAINS(read_text("o/run.json"), "PL^2/EI");
    ASSERT_STATUS(
        shell("sed -i 's/load: 2/load: 2.01/' my*; flexy verify my*.yaml --no-figures --out o"), 1);
}

TEST(list_names_cases_scenes_and_methods) {
    const outcome run = shell("flexy list");
    ASSERT_STATUS(run, 0);
    static const char *const names[] = {"  rigid-rotation ", "  cook ", "  swing ",
                                        "  variational ",    "  svd ",  "  midpoint "};
    for (int i = 0; i < LENGTH(names); i++)
        ASSERT_CONTAINS(run.out, names[i]);
}
