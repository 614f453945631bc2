/* Nothing that is stored, or that is the user's, is lost. */
#include "tests/support/shell.h"

#include <signal.h>
#include <string.h>

/* Its run goes on for as long as `end` asks. */
static const char DRIFT[] = "parameters: {end: 1}\n"
                            "body: {map: [2*u, v], cells: [2, 1]}\n"
                            "material: {young: 10, poisson: 0.3}\n"
                            "initial: {velocity: [1, 0]}\n"
                            "analysis: {type: dynamic, end: end, frames: 2, step: 0.01}\n"
                            "probes: {c: {quantity: centre}}\n";

static const char TABLE[] = "h,error\n4,16\n2,4\n1,1\n";

static const char *const USERS[][2] = {
    {"run s.yaml", "index.html"},        {"run s.yaml", "probes.csv"},
    {"run s.yaml", "shape.png"},         {"run s.yaml", "case.json"},
    {"run s.yaml", "frames.pvd"},        {"run s.yaml", "frames/frame-00001.vtu"},
    {"study s.yaml", "study.csv"},       {"study s.yaml", "runs.jsonl"},
    {"order t.csv", "order.tex"},        {"order t.csv --expect 2", "junit.xml"},
    {"verify cook --quick", "run.json"}, {"verify cook --quick", "checks.csv"},
    {"report stored", "order.csv"}};

TEST_EACH(a_users_file_stops_the_command_before_any_work, LENGTH(USERS)) {
    write_text("s.yaml", DRIFT);
    write_text("t.csv", TABLE);
    ASSERT_STATUS(shell("flexy order t.csv --no-figures --out stored && mkdir -p o/frames && "
                        "echo time,mine >o/%s && cp -r o before",
                        USERS[_i][1]),
                  0);
    const outcome run = shell("flexy %s --no-figures --out o", USERS[_i][0]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, USERS[_i][1]);
    ASSERT_STATUS(shell("diff -r o before"), 0);
}

TEST(a_users_file_in_a_cases_folder_is_kept) {
    ASSERT_STATUS(shell("mkdir -p o/passes && echo mine >o/passes/squares.csv"), 0);
    for (int turn = 0; turn < 2; turn++)
        ASSERT_STATUS(shell("flexy-fixture verify passes --no-figures --out o"), 3);
    ck_assert_str_eq(read_text("o/passes/squares.csv"), "mine\n");
}

TEST(a_table_that_the_user_has_replaced_is_theirs) {
    write_text("t.csv", TABLE);
    ASSERT_STATUS(shell("flexy order t.csv --no-figures --out o && cp t.csv o/order.csv"), 0);
    ASSERT_STATUS(shell("flexy order t.csv --no-figures --out o"), 2);
    ck_assert_str_eq(read_text("o/order.csv"), TABLE);
}

TEST(an_input_is_never_replaced) {
    write_text("order.csv", TABLE);
    ASSERT_STATUS(shell("flexy order order.csv --out ."), 2);
    ck_assert_str_eq(read_text("order.csv"), TABLE);
    write_text("s.yaml", DRIFT);
    ASSERT_STATUS(shell("flexy study s.yaml --no-figures --out o && cp -r o before"), 0);
    const outcome run = shell("flexy order o/study.csv --out ./o/");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "which is the input");
    ASSERT_STATUS(shell("diff -r o before"), 0);
}

TEST(every_command_may_follow_every_other_in_one_folder) {
    write_text("s.yaml", DRIFT);
    write_text("t.csv", TABLE);
    ASSERT_STATUS(shell("for turn in 1 2; do for c in 'run s.yaml' 'order t.csv --expect 2' "
                        "'study s.yaml --vary end=1,2' 'verify cook alignments --quick' 'report .' "
                        "'run s.yaml --no-frames' 'study s.yaml'; "
                        "do flexy $c --no-figures --out . || exit; done; done"),
                  0);
    ck_assert(!file_exists(".flexy.lock") && !file_exists("runs.jsonl"));
}

TEST(bad_input_leaves_the_last_results) {
    write_text("s.yaml", DRIFT);
    static const char modes[] = "flexy run s.yaml --no-figures --out o --set initial={} --set";
    ASSERT_STATUS(shell("%s 'analysis={type: modes, count: 4}' && cp -r o before", modes), 0);
    ASSERT_STATUS(shell("%s 'analysis={type: modes, count: 900}'", modes), 2);
    ASSERT_STATUS(shell("diff -r o before"), 0);
}

static const char *const SECOND[] = {"run s.yaml", "study s.yaml", "verify cook", "order t.csv",
                                     "report o"};

TEST_EACH(a_folder_in_use_is_refused_until_its_run_is_killed, LENGTH(SECOND)) {
    write_text("s.yaml", DRIFT);
    write_text("t.csv", TABLE);
    const outcome run = shell("flexy run s.yaml --set end=1e6 --out o & "
                              "until [ -f o/frames/frame-00000.vtu ]; do sleep 0.01; done; "
                              "flexy %s --out o; status=$?; kill -KILL $!; wait $!; exit $status",
                              SECOND[_i]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "in use");
    ASSERT_CONTAINS(shell("flexy report o").err, "did not reach its end");
    ASSERT_STATUS(shell("flexy run s.yaml --no-figures --out o"), 0);
}

static const char STUDY[] = "flexy study s.yaml --vary end=1,2,3,1e6 -j1 --no-figures --out o";

/* Three runs end at once, and the fourth never does. */
static outcome stop_study(const char *signal_name) {
    signal(SIGHUP, SIG_DFL); /* if the tests run under nohup, the study would ignore it */
    write_text("s.yaml", DRIFT);
    return shell("%s & until grep -qs '\"index\":2' o/runs.jsonl; do sleep 0.01; done; "
                 "kill -%s $!; wait $!",
                 STUDY, signal_name);
}

static const char *const SIGNALS[] = {"KILL", "HUP", "TERM"};

TEST_EACH(a_stopped_study_keeps_its_runs, LENGTH(SIGNALS)) {
    ASSERT_STATUS(stop_study(SIGNALS[_i]), _i ? 3 : 128 + 9);
    const outcome report =
        shell("printf '{\"index\":3,' >>o/runs.jsonl; flexy report o --no-figures");
    ASSERT_STATUS(report, 3);
    ASSERT_CONTAINS(report.err, "there is no run 4");
    ck_assert_int_eq(csv_rows("o/study.csv"), 3);
    ASSERT_NEAR(csv_number("o/study.csv", "c.x", 2), 4, 1e-9);
}

static const char *rerun(const char *change) {
    return shell("rm -f log; %s; %s 2>log & until grep -qs 'going on\\|replaces' log; do sleep "
                 "0.01; done; "
                 "kill -KILL $!; wait $!; cat log",
                 change, STUDY)
        .out;
}

TEST(only_the_same_study_goes_on_from_stored_runs) {
    stop_study("KILL");
    ASSERT_CONTAINS(rerun("true"), "going on from 3 of 4 runs");
    ASSERT_CONTAINS(rerun("flexy report o --no-figures >/dev/null"), "going on from 3 of 4 runs");
    ck_assert_ptr_null(strstr(rerun("sed -i 's/young: 10/young: 11/' s.yaml"), "going on"));
}

TEST(a_study_that_goes_on_gives_the_whole_and_repeats_nothing) {
    write_text("s.yaml", DRIFT);
    static const char study[] = "flexy study s.yaml --vary end=1,2 --levels 2 --no-figures";
    ASSERT_STATUS(
        shell("%s --out whole && %s --shard 2/2 --out o && cp o/study.csv half && %s --out o",
              study, study, study),
        0);
    ASSERT_STATUS(shell("cmp whole/order.csv o/order.csv && ! grep -vxFf o/study.csv half"), 0);
    ck_assert_int_eq(csv_rows("o/study.csv"), 4);
}
