/* The commands that run the real workloads. */
#include "tests/support/shell.h"

#include <jansson.h>
#include <string.h>

static double number_in(const json_t *row, const char *key) {
    ck_assert_msg(json_is_number(json_object_get(row, key)), "there is no number %s", key);
    return json_number_value(json_object_get(row, key));
}

TEST(run_writes_a_row_a_repetition_that_compare_reads) {
    const outcome run = shell("flexy-bench run --filter static/elastica/2d --repetitions 2 "
                              "--signals time --out made/results.json");
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.out, "\nmade/results.json\n");
    json_t *file = json_load_file("made/results.json", 0, NULL);
    const json_t *rows = json_object_get(file, "benchmarks"), *row = json_array_get(rows, 1);
    ASSERT_NEAR(number_in(json_object_get(file, "context"), "flexy_format"), 1, 0);
    ck_assert_uint_eq(json_array_size(rows), 2);
    ck_assert_str_eq(json_string_value(json_object_get(row, "run_type")), "iteration");
    ASSERT_NEAR(number_in(row, "repetition_index"), 1, 0);
    ASSERT_BELOW(number_in(row, "answer_error"), 5e-4);
    static const char *const positive[] = {"iterations",     "real_time",      "cpu_time",
                                           "yardstick_time", "best_turn",      "clock",
                                           "contention",     "max_bytes_used", "newton_iterations"};
    for (int k = 0; k < LENGTH(positive); k++)
        ck_assert(number_in(row, positive[k]) > 0);
    json_decref(file);
    shell("flexy-bench compare made/results.json made/results.json --out out");
    ASSERT_NEAR(csv_number("out/compare/comparison.csv", "ratio", 0), 1, 0);
}

/* A bar with nu = 0 under a unit traction stretches by 1/E. */
static const char BAR[] = "body: {map: [u, v], cells: [2, 2]}\n"
                          "material: {young: 100, poisson: 0}\n"
                          "supports: [{at: {u: 0}}]\n"
                          "loads: [{at: {u: 1}, traction: [1, 0]}]\n"
                          "analysis: {type: static, steps: 2}\n"
                          "probes: {end: {at: {u: 1}, quantity: displacement}}\n"
                          "expect: {end.x: {value: 0.005, time: 0.5, rtol: 1e-6, source: Hooke}}\n";

TEST(a_scene_is_a_workload_and_its_expectations_are_the_check) {
    static const char run[] = "flexy-bench run --signals work --out r.json --scene";
    write_text("bar.yaml", BAR);
    ASSERT_STATUS(shell("%s bar.yaml", run), 0);
    ASSERT_CONTAINS(read_text("r.json"), "\"scene/bar\"");
    ASSERT_CONTAINS(read_text("r.json"), "\"steps\": 2");
    ASSERT_STATUS(shell("sed s/0.005/0.006/ bar.yaml >off.yaml; %s off.yaml", run), 1);
    ASSERT_CONTAINS(read_text("r.json"), "\"error_occurred\": true");
    const outcome bad = shell("sed s/young/yuong/ bar.yaml >bad.yaml; %s bad.yaml", run);
    ASSERT_STATUS(bad, 2);
    ASSERT_CONTAINS(bad.err, "bad.yaml:2:");
    ASSERT_STATUS(shell("%s bar.yaml --scene ./bar.yaml", run), 2);
}

TEST(the_gate_names_every_departure_from_its_baseline) {
    static const char gate[] = "flexy-bench counters counters.json";
    ASSERT_STATUS(shell("%s", gate), 2);
    ASSERT_STATUS(shell("%s --renew", gate), 0);
    const outcome run =
        shell("sed -i -e '/elastica.2d/s/iterations\": [0-9]*/iterations\": 1/' "
              "-e '/elastica.3d/s/\"steps\": 1/&0/' -e 's|block/3d|gone|' counters.json; %s",
              gate);
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.out, "static/elastica/2d does more work: newton_iterations 1 → ");
    ASSERT_CONTAINS(run.out, "static/elastica/3d does less work: steps 10 → 1\n");
    ASSERT_CONTAINS(run.out, "static/block/3d/1k is not in the baseline");
    ASSERT_CONTAINS(run.out, "static/gone/1k is only in the baseline");
    ck_assert_ptr_null(strstr(run.out, "plicit"));
}

static const struct {
    const char *command, *said;
    int status;
} REFUSALS[] = {
    {"flexy-bench run --filter nothing", "no workload has 'nothing'", 2},
    {"flexy-bench run --signals time,", "--signals takes", 2},
    {"flexy-bench run --repetitions 0", "--repetitions takes", 2},
    {"flexy-bench run force", "takes only options", 2},
    {"flexy-bench run --out .", "not a plain file", 3},
    {"echo mine >notes; flexy-bench run --out notes", "not one of Flexy's result files", 2},
    {"FLEXY_PATH=abacus flexy-bench run", "FLEXY_PATH", 2},
    {"touch a.py; flexy-bench run --plugin a.py", "a.py: a plug-in in Python cannot", 2},
    {"touch a.py; flexy-bench compare a.py a.py", "a.py: a plug-in in Python cannot", 2},
    {"flexy-bench compare a", "OLD and NEW", 2},
    {"flexy-bench compare a b --threshold 5%", "--threshold takes", 2},
    {"flexy-bench peers --only nothing", "--only with", 2},
    {"b=$(command -v flexy-bench); PATH=. \"$b\" run --signals instructions", "valgrind", 3},
    {"b=$(command -v flexy-bench); PATH=. \"$b\" peers --only cantilever", "calculix-ccx", 3},
};

TEST_EACH(what_cannot_be_done_is_refused_at_once, LENGTH(REFUSALS)) {
    const outcome run = shell("%s 2>&1", REFUSALS[_i].command);
    ASSERT_STATUS(run, REFUSALS[_i].status);
    ASSERT_CONTAINS(run.out, REFUSALS[_i].said);
}
