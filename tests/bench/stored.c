/* `compare` and `history` on result files with all of today's keys, whose numbers are made up. */
#include "tests/support/shell.h"

#include <jansson.h>

static const char TABLE[] = "out/compare/comparison.csv", STEPS[] = "out/history/steps.csv";

/* From `time` to `forces`, each is a rise, as a fraction. */
typedef struct {
    const char *processor, *blas;
    int day;
    double time, pace, memory, kernel, serial, forces, cycles;
    bool is_crowded, is_never_quiet, is_unsettled, has_no_clock;
} story;

/* In a crowded run, a neighbour slows two rounds in three by half, and the yardstick by a tenth. */
static json_t *row_of(story s, int round) {
    const bool is_slowed = s.is_never_quiet || (s.is_crowded && round % 3 > 0);
    const double pace = (1 + s.pace) * (1 + 0.001 * (round * 7 % 10));
    const double time = 1000 * (1 + s.time) * pace * (is_slowed ? 1.5 : 1) *
                        (s.is_unsettled ? 1.3 + 0.02 * round : 1);
    const double contention = is_slowed ? 1.6 : s.is_unsettled && round % 3 == 0 ? 1.08 : 1.03;
    const double kernel = round ? 0 : floor(6e5 * (1 + s.kernel)), up = 1.8 / (1 + s.serial);
    json_t *row =
        json_pack("{ss sf sf ss sf sf sf sf sf sf sf si si si si si si}", "name", "solve",
                  "cpu_time", time, "real_time", time, "time_unit", "ns", "best_turn", 0.9,
                  "yardstick_time", 50 * pace * (is_slowed ? 1.1 : 1), "clock",
                  0.02 / (is_slowed ? 1.1 : 1), "contention", contention, "instructions",
                  4e5 + floor(6e5 * (1 + s.kernel)), "max_bytes_used", floor(6e7 * (1 + s.memory)),
                  "forces", floor(10 * (1 + s.forces)), "tangents", 0, "factorisations", 0,
                  "newton_iterations", 0, "steps", 1, "rejected_steps", 0, "work_band", 0);
    if (s.cycles > 0)
        json_object_set_new(row, "multigrid_cycles", json_real(s.cycles));
    if (s.has_no_clock)
        json_object_del(row, "clock");
    if (round == 0)
        json_object_update_new(row, json_pack("{s{si sf} s[ffff]}", "functions", "steady", 400000,
                                              "kernel", kernel, "speedups", up, up * 1.02,
                                              up * 0.99, up * 1.01));
    return row;
}

/* Each file has a host name of its own, as on hosted CI. */
static void write_run(const char *name, story s) {
    const char *file = formatted("%s.json", name);
    write_text(file, "");
    json_t *rows = json_array();
    for (int round = 0; round < 30; round++)
        json_array_append_new(rows, row_of(s, round));
    json_t *all =
        json_pack("{s{si ss ss si ss s{ss s{ss}}} so}", "context", "flexy_format", 1, "host_name",
                  name, "cpu_model", s.processor ? s.processor : "Z80", "num_cpus", 2, "date",
                  formatted("2026-01-%02d", s.day), "flexy", "commit", name, "libraries",
                  "openblas", s.blas ? s.blas : "0.3", "benchmarks", rows);
    ck_assert_int_eq(json_dump_file(all, file, JSON_INDENT(1)), 0);
    json_decref(all);
}

static const struct {
    story new;
    const char *options, *verdict, *said;
    int status;
} CHANGES[] = {
    {{.is_crowded = true}, "--strict", "same", "", 0},
    {{.time = 0.15, .is_crowded = true}, "", "slower", "solve.time", 1},
    {{.pace = 0.3}, "", "same", "pace differed", 0},
    {{.time = 0.15, .pace = -0.2}, "", "slower", "solve.time", 1},
    {{.memory = 0.08}, "", "same", "", 0},
    {{.memory = 0.2}, "", "slower", "MB 60 → 72", 1},
    {{.serial = 0.8}, "", "slower", "threads 1.81 → 1", 1},
    {{"6502", .kernel = 0.5}, "", "not judged", "warning: the signal `instructions` was NOT", 0},
    {{"6502", .memory = 1}, "--strict", "not judged", "warning: the signal `memory` was NOT", 3},
    {{.blas = "0.4", .time = 1}, "", "slower", "solve.time", 1},
    {{.blas = "0.4", .time = 1, .has_no_clock = true}, "", "not judged", "in the BLAS", 0},
    {{.time = 0.15, .pace = 0.05, .has_no_clock = true}, "", "slower", "solve.time", 1},
    {{.time = 0.15, .pace = 0.15, .has_no_clock = true}, "", "too noisy", "renew", 3},
    {{.is_never_quiet = true}, "", "too noisy", "new run", 3},
    {{.is_unsettled = true}, "", "too noisy", "new run", 3},
    {{.time = 1, .is_never_quiet = true}, "", "slower", "solve.time", 1},
};

TEST_EACH(another_host_is_judged_as_far_as_it_can_be, LENGTH(CHANGES)) {
    write_run("old", (story){0});
    write_run("new", CHANGES[_i].new);
    const outcome run =
        shell("flexy-bench compare old.json new.json --out out %s 2>&1", CHANGES[_i].options);
    ASSERT_STATUS(run, CHANGES[_i].status);
    ck_assert_str_eq(csv_text(TABLE, "verdict", 0), CHANGES[_i].verdict);
    ASSERT_CONTAINS(run.out, CHANGES[_i].said);
}

TEST(a_baseline_from_a_shared_core_excuses_nothing) {
    write_run("old", (story){.is_never_quiet = true});
    write_run("new", (story){.time = 0.5});
    const outcome run = shell("flexy-bench compare old.json new.json --out out");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.out, "old run");
    write_run("new", (story){.time = 0.7});
    ASSERT_STATUS(shell("flexy-bench compare old.json new.json --out out"), 1);
}

TEST(two_generations_of_processor_may_have_one_name) {
    write_run("old", (story){0});
    write_run("new", (story){.time = 0.3});
    static const char compare[] = "flexy-bench compare old.json new.json --out out";
    static const char mark[] = "sed -i 's|\"num_cpus|\"cpu_type\": \"25/'$model'\", &|'";
    ASSERT_STATUS(shell("model=1; %s new.json; %s", mark, compare), 1);
    const outcome run = shell("model=17; %s old.json; %s", mark, compare);
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.err, "NO TIME WAS JUDGED, since the files differ in cpu_type");
}

TEST(multigrid_cycles_are_judged_where_both_files_have_them) {
    write_run("direct", (story){0});
    write_run("old", (story){.cycles = 20});
    write_run("new", (story){.cycles = 30});
    const outcome run = shell("flexy-bench compare old.json new.json --out out");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.out, "multigrid_cycles 20 → 30");
    ASSERT_STATUS(shell("flexy-bench compare direct.json new.json --out out"), 0);
}

TEST(the_functions_that_grew_are_listed) {
    write_run("old", (story){0});
    write_run("new", (story){.kernel = 0.05});
    ASSERT_STATUS(shell("flexy-bench compare old.json new.json --out out"), 1);
    ck_assert_int_eq(csv_rows("out/compare/functions.csv"), 1);
    ck_assert_str_eq(csv_text("out/compare/functions.csv", "function", 0), "kernel");
    ASSERT_NEAR(csv_number("out/compare/functions.csv", "percent", 0), 3, 1e-3);
}

static const char *const EDITS[][2] = {{"s/\"instructions\"/\"x\"/", "only one file has"},
                                       {"/^ *1\\.8[0-9]*,$/d", "too seldom free"}};

TEST_EACH(a_signal_that_a_file_lacks_is_not_passed_in_silence, LENGTH(EDITS)) {
    write_run("old", (story){0});
    const outcome run = shell("sed '%s' old.json >new.json; "
                              "flexy-bench compare old.json new.json --strict",
                              EDITS[_i][0]);
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.err, EDITS[_i][1]);
}

static const char *const DAMAGE[][2] = {{"s/\"best_turn\": 0/\"best_turn\": -0/", "best_turn"},
                                        {"s/\"clock\": /&-/", "its clock"},
                                        {"s/\"steady\": /&-/", "its functions"},
                                        {"s/  1\\.8/-1.8/", "its speedups"}};

TEST_EACH(damage_to_a_later_key_is_status_2, LENGTH(DAMAGE)) {
    write_run("old", (story){0});
    const outcome run =
        shell("sed '%s' old.json >new.json; flexy-bench history old.json new.json", DAMAGE[_i][0]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, DAMAGE[_i][1]);
}

/* The names sort against the dates. The pace wanders, and day 3 is wild. */
static void write_history(story after, int last_day) {
    for (int day = 1; day <= 12; day++) {
        story s = day >= 6 && day <= last_day ? after : (story){0};
        s.day = day;
        s.pace = 0.1 * (day % 3);
        s.time += day == 3 ? 0.4 : 0.002 * (day % 4);
        write_run(formatted("c%d", 30 - day), s);
    }
}

static const struct {
    story after;
    const char *signal;
    double ratio;
} MOVES[] = {{{.time = 0.1}, "time", 1.1},
             {{.kernel = 0.05}, "instructions", 1.03},
             {{.memory = 0.5}, "memory", 1.5},
             {{.serial = 0.8}, "parallel", 1.8},
             {{"6502", .time = 1, .forces = 0.2}, "forces", 1.2}};

TEST_EACH(history_names_the_signal_and_the_two_commits, LENGTH(MOVES)) {
    write_history(MOVES[_i].after, 12);
    ASSERT_STATUS(shell("flexy-bench history c*.json --out out"), 1);
    ck_assert_int_eq(csv_rows(STEPS), 1);
    ck_assert_str_eq(csv_text(STEPS, "signal", 0), MOVES[_i].signal);
    ck_assert_str_eq(csv_text(STEPS, "before", 0), "c25");
    ck_assert_str_eq(csv_text(STEPS, "after", 0), "c24");
    ASSERT_NEAR(csv_number(STEPS, "ratio", 0), MOVES[_i].ratio, 0.005);
    ck_assert(file_exists("out/history/1-solve.png"));
    ck_assert(file_exists("out/history/functions.csv") == (MOVES[_i].after.kernel > 0));
}

TEST(a_step_that_was_undone_or_is_a_gain_does_not_fail) {
    write_history((story){.time = 0.2}, 9);
    ASSERT_STATUS(shell("flexy-bench history c*.json --out out"), 0);
    ck_assert_str_eq(csv_text(STEPS, "change", 1), "better");
    write_history((story){.time = 0.2}, 12);
    ASSERT_STATUS(shell("flexy-bench history c*.json --keep-order --out out"), 0);
    ck_assert_str_eq(csv_text(STEPS, "after", 0), "c25");
    const outcome few = shell("flexy-bench history c24.json c25.json c26.json --out out");
    ASSERT_STATUS(few, 0);
    ASSERT_CONTAINS(few.out, "NOT JUDGED");
    ASSERT_STATUS(shell("flexy-bench history"), 2);
}

static const struct {
    const char *edit, *said;
} GAPS[] = {
    {"sed -i 's/\"instructions\"/\"x\"/' c18.json c19.json", "`instructions` was NOT JUDGED"},
    {"sed -i '/^ *1\\.8[0-9]*,$/d' c*.json", "`parallel` was NOT JUDGED"},
    {"sed -i 's/\"solve\"/\"other\"/' c18.json", "no usable value since run 11"},
    {"sed -i 's/\"forces\": 10/\"forces\": 5/' c28.json c29.json",
     "forces is 2.00 times what it was in run 1 (c29)"},
    {"sed -i 's/\"forces\": 10/\"forces\": 15/' c18.json c19.json",
     "from run 11 (c19), forces is 1.50 times"},
    {"sed -i 's/\"commit\": \"c18/\"commit\": \"c28/' c18.json", "c28 was measured again"}};

TEST_EACH(history_says_what_it_could_not_judge, LENGTH(GAPS)) {
    write_history((story){0}, 0);
    ASSERT_STATUS(shell("%s && flexy-bench history c*.json --out out >said", GAPS[_i].edit), 0);
    ASSERT_CONTAINS(shell("cat said out/checks.csv | tr -s ' \\n' ' '").out, GAPS[_i].said);
}

TEST(runs_on_a_shared_core_make_no_step) {
    write_history((story){.is_never_quiet = true}, 9);
    ASSERT_STATUS(shell("flexy-bench history c*.json --out out"), 0);
    ck_assert(!file_exists(STEPS));
}

TEST(a_file_without_a_processors_type_does_not_join_two_types) {
    write_history((story){.time = 0.3}, 12);
    ASSERT_STATUS(shell("mark() { type=$1; shift; sed -i \"s|\\\"num_cpus|\\\"cpu_type\\\": "
                        "\\\"$type\\\", &|\" \"$@\"; }; mark 25/1 c2[5-8].json; "
                        "mark 26/2 c1?.json c2[0-4].json; flexy-bench history c*.json --out out"),
                  0);
    ck_assert(!file_exists(STEPS));
    ASSERT_NEAR(csv_number("out/history/runs.csv", "machine", -1), 2, 0);
}
