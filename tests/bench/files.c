/* `flexy-bench compare` on result files whose numbers are made up. */
#include "tests/support/shell.h"

#include <stdio.h>

typedef struct {
    const char *name;
    double time, scatter, yardstick, instructions, band, error;
    int iterations;
} story;

static const story BASE = {"solve", 1000, 0.01, 50, 1e6, 0, 1e-9, 30};
static const char TABLE[] = "out/compare/comparison.csv";

/* Ten rows for each story, up to one that has no name. */
static void write_results(const char *file, const char *processor, const story *stories) {
    write_text(file, "");
    FILE *out = fopen(file, "w");
    fprintf(out,
            "{\"context\": {\"flexy_format\": 1, \"host_name\": \"h\", \"cpu_model\": \"%s\", "
            "\"num_cpus\": 2},\n\"benchmarks\": [",
            processor);
    for (const story *s = stories; s->name; s++) {
        for (int r = 0; r < 10; r++) {
            const double time = s->time * (1 + s->scatter * (r - 4.5) / 4.5);
            fprintf(out,
                    "%s\n{\"name\": \"%s\", \"repetitions\": 10, \"repetition_index\": %d, "
                    "\"real_time\": %.1f, \"cpu_time\": %.1f, \"time_unit\": \"ns\", "
                    "\"yardstick_time\": %g, \"instructions\": %.0f, \"forces\": 7, "
                    "\"tangents\": 7, \"factorisations\": 7, \"newton_iterations\": %d, "
                    "\"steps\": 1, \"rejected_steps\": 0, \"work_band\": %g, "
                    "\"answer_error\": %g, \"answer_tolerance\": 1e-6}",
                    s == stories && r == 0 ? "" : ",", s->name, r, time, time, s->yardstick,
                    s->instructions, s->iterations, s->band, s->error);
        }
    }
    fputs("\n]}\n", out);
    fclose(out);
}

static outcome compare(const char *options) {
    return shell("flexy-bench compare old.json new.json --out out %s", options);
}

static const struct {
    story new;
    const char *processor, *options, *verdict;
    int status;
} CHANGES[] = {
    {{"solve", 1030, 0.01, 50, 1.005e6, 0, 0, 30}, "a", "", "same", 0},
    {{"solve", 1100, 0.01, 50, 1e6, 0, 0, 30}, "a", "", "slower", 1},
    {{"solve", 1100, 0.01, 50, 1.02e6, 0, 0, 30}, "a", "--threshold 20", "same", 0},
    {{"solve", 800, 0.01, 50, 1.1e6, 0, 0, 30}, "a", "", "faster", 0},
    {{"solve", 1100, 0.5, 50, 1e6, 0, 0, 30}, "a", "", "too noisy", 3},
    /* The whole machine was slower. */
    {{"solve", 1300, 0.01, 65, 1e6, 0, 0, 30}, "a", "", "same", 0},
    {{"solve", 1000, 0.5, 50, 1.02e6, 0, 0, 30}, "a", "", "slower", 1},
    {{"solve", 1000, 0.01, 50, 1e6, 0, 0, 31}, "a", "", "slower", 1},
    {{"solve", 1000, 0.01, 50, 1e6, 0.1, 0, 33}, "a", "", "same", 0},
    {{"solve", 1000, 0.01, 50, 1e6, 0.1, 0, 34}, "a", "", "slower", 1},
    {{"solve", 500, 0.01, 50, 5e5, 0, 1e-3, 30}, "a", "", "wrong", 1},
    {{"solve", 3000, 0.01, 50, 1e6, 0, 0, 30}, "b", "", "not judged", 0},
    {{"solve", 3000, 0.01, 50, 1e6, 0, 0, 30}, "b", "--strict", "not judged", 3},
    {{"solve", 1000, 0.01, 50, 1e6, 0, 0, 30}, "a", "--strict", "same", 0},
    {{"solve", 500, 0.01, 50, 1e6, 0, 0, 31}, "b", "", "slower", 1},
};

TEST_EACH(each_signal_gets_its_verdict, LENGTH(CHANGES)) {
    write_results("old.json", "a", (story[]){BASE, {0}});
    write_results("new.json", CHANGES[_i].processor, (story[]){CHANGES[_i].new, {0}});
    ASSERT_STATUS(compare(CHANGES[_i].options), CHANGES[_i].status);
    ck_assert_str_eq(csv_text(TABLE, "verdict", 0), CHANGES[_i].verdict);
}

TEST(times_from_another_processor_are_passed_over_loudly) {
    story slower = BASE;
    slower.time *= 2;
    write_results("old.json", "a", (story[]){BASE, {0}});
    write_results("new.json", "b", (story[]){slower, {0}});
    const outcome run = compare("");
    ASSERT_CONTAINS(run.err, "warning: NO TIME WAS JUDGED, since the files differ in cpu_model");
    ASSERT_CONTAINS(run.err, "2.00 times");
    ASSERT_CONTAINS(read_text("out/index.html"), "--strict");
}

TEST(the_table_and_the_figure_hold_the_ratio_and_odd_names_stay_text) {
    story odd = BASE, slower;
    odd.name = "=<b>`touch run`";
    slower = odd;
    slower.time *= 1.25;
    write_results("old.json", "a", (story[]){odd, {0}});
    write_results("new.json", "a", (story[]){slower, {0}});
    const outcome run = compare("");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.out, "\nout\n");
    ASSERT_NEAR(csv_number(TABLE, "ratio", 0), 1.25, 1e-3);
    ck_assert(csv_number(TABLE, "low", 0) < 1.25 && csv_number(TABLE, "high", 0) > 1.25);
    ck_assert(file_exists("out/compare/ratios.png") && !file_exists("out/compare/run"));
    ASSERT_CONTAINS(read_text("out/index.html"), "=&lt;b&gt;");
}

TEST(more_comparisons_widen_each_interval_and_lone_workloads_are_reported) {
    story second = BASE, gone = BASE, come = BASE;
    second.name = "second";
    gone.name = "gone";
    come.name = "come";
    write_results("old.json", "a", (story[]){BASE, second, gone, {0}});
    write_results("new.json", "a", (story[]){BASE, second, come, {0}});
    ASSERT_STATUS(compare("--filter solve"), 0);
    const double alone = csv_number(TABLE, "high", 0);
    ASSERT_STATUS(compare(""), 0);
    ck_assert(csv_number(TABLE, "high", 0) > alone);
    ck_assert_str_eq(csv_text(TABLE, "verdict", 2), "only in old");
    ck_assert_str_eq(csv_text(TABLE, "verdict", 3), "only in new");
    ASSERT_STATUS(compare("--filter gone"), 2);
    ASSERT_STATUS(compare("--filter nothing"), 2);
}

TEST(a_proved_regression_outranks_noise) {
    story second = BASE, slower = BASE;
    second.name = "second";
    second.scatter = 0.5;
    slower.time *= 1.3;
    write_results("old.json", "a", (story[]){BASE, second, {0}});
    write_results("new.json", "a", (story[]){slower, second, {0}});
    ASSERT_STATUS(compare(""), 1);
    ck_assert_str_eq(csv_text(TABLE, "verdict", 1), "too noisy");
}

TEST(units_of_time_are_read) {
    write_results("old.json", "a", (story[]){BASE, {0}});
    ASSERT_STATUS(shell("sed 's/\"ns\"/\"us\"/' old.json >new.json"), 0);
    ASSERT_STATUS(compare(""), 1);
    ASSERT_NEAR(csv_number(TABLE, "ratio", 0), 1000, 1e-6);
}

TEST(a_baseline_may_have_a_byte_order_mark_and_come_through_a_pipe) {
    write_results("new.json", "a", (story[]){BASE, {0}});
    ASSERT_STATUS(shell("printf '\\357\\273\\277' | cat - new.json | flexy-bench compare "
                        "/dev/stdin new.json --out out"),
                  0);
    ASSERT_NEAR(csv_number(TABLE, "ratio", 0), 1, 0);
}

#define EDIT(script) "sed '" script "' new.json >old.json"

static const char *const DAMAGE[][2] = {
    {"true", "No such file"},
    {": >old.json", "old.json is empty"},
    {"mkdir old.json", "is a folder"},
    {"head -c 700 new.json >old.json", "cut short"},
    {"echo name,cpu_time >old.json", "old.json:1:4: it is not JSON"},
    {"echo '[1]' >old.json", "no context.flexy_format"},
    {"truncate -s 65M old.json", "over 64 MB"},
    {"cp /bin/true old.json", "two of a kind"},
    {EDIT("s/flexy_format/other/"), "no context.flexy_format"},
    {EDIT("s/format\": 1/format\": 2/"), "later release"},
    {EDIT("/cpu_time/d"), "holds no benchmarks"},
    {EDIT("s/host_name/host/"), "lacks host_name"},
    {EDIT("4d"), "rows number 9"},
    {EDIT("4s/index\": 1/index\": 0/"), "repetition_index 0"},
    {EDIT("4s/cpu_time\": /&-/"), "row 2 of its benchmarks (solve) is damaged: its cpu_time"},
    {EDIT("4s/cpu_time\": [0-9.]*/cpu_time\": \"1\"/"), "cpu_time is not a number"},
    {EDIT("s/cpu_time/cputime/"), "has no cpu_time"},
    {EDIT("s/\"ns\"/\"days\"/"), "time_unit"},
    {EDIT("s/\"steps\"/\"forces\"/"), "duplicate"},
    {EDIT("s/\"forces\": 7/&.5/"), "not a whole number"},
    {EDIT("4s/\"forces\": 7/&1/"), "forces differs"},
    {EDIT("4s/\"solve\"/3/"), "has no name"},
    {EDIT("s/\"solve\"/\"other\"/"), "no workload in common"},
    {EDIT("s/1e-09/1/"), "its answer is off by 1"},
};

TEST_EACH(a_damaged_baseline_is_status_2_with_the_cause, LENGTH(DAMAGE)) {
    write_results("new.json", "a", (story[]){BASE, {0}});
    const outcome run = shell("%s && flexy-bench compare old.json new.json 2>&1", DAMAGE[_i][0]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.out, DAMAGE[_i][1]);
}
