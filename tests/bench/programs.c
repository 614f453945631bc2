/* `flexy-bench compare` on programs. Most are scripts that claim times, so that none is measured.
 */
#include "tests/support/shell.h"

#include <stdio.h>

static const char TABLE[] = "out/compare/comparison.csv";

/* `behaviour` may set `time` or `error`, or exit; it sees which `round` of its own this is. */
static void write_worker(const char *name, const char *behaviour) {
    char script[2048];
    snprintf(script, sizeof script,
             "#!/bin/sh\ntime=0.1 error=0 waited=0\n"
             "while read -r request; do case $request in\n"
             "*list*) echo '{\"flexy_format\": 1, \"workloads\": {\"w\": \"standard\"}}' ;;\n"
             "*start*) round=0; [ -f $0.rounds ] && read -r round <$0.rounds\n"
             "  echo $((round + 1)) >$0.rounds\n  %s\n  echo '{}' ;;\n"
             "*iterate*) echo '{\"cpu\": '$time', \"real\": '$time', \"waited\": '$waited'}' ;;\n"
             "*) echo '{\"items\": 1, \"forces\": 1, \"tangents\": 0, \"factorisations\": 0, "
             "\"newton_iterations\": 0, \"steps\": 0, \"rejected_steps\": 0, \"work_band\": 0, "
             "\"answer_error\": '$error', \"answer_tolerance\": 1}' ;;\nesac; done\n",
             behaviour);
    write_text(name, script);
    ASSERT_STATUS(shell("chmod +x %s", name), 0);
}

static const struct {
    const char *behaviour, *verdict, *said, *rounds;
    int status;
} PAIRED_TIMINGS[] = {
    {"time=0.102", "same", "", "8\n", 0},
    {"time=0.05", "faster", "", "8\n", 0},
    {"time=0.11", "slower", "slower both times", "16\n", 1},
    {"[ $round -lt 8 ] && time=0.15", "same", "not when it was measured again", "16\n", 0},
    {"time=$((7 + round % 2 * 7))e-2", "too noisy", "", "64\n", 3},
    {"time=0.05 error=2", "wrong", "off by 2", "1\n", 1},
    {"error='\"nan\"'", "wrong", "off by nan", "1\n", 1},
    {"[ $round = 3 ] && kill -KILL $$", "failed", "signal 9", "4\n", 3},
    {"echo '{\"failure\": \"no equilibrium\"}'", "failed", "no equilibrium", "1\n", 3},
};

TEST_EACH(rounds_go_on_until_the_verdict_is_settled, LENGTH(PAIRED_TIMINGS)) {
    write_worker("old", "");
    write_worker("new", PAIRED_TIMINGS[_i].behaviour);
    const outcome run = shell("flexy-bench compare old new --signals time --out out");
    ASSERT_STATUS(run, PAIRED_TIMINGS[_i].status);
    ck_assert_str_eq(csv_text(TABLE, "verdict", 0), PAIRED_TIMINGS[_i].verdict);
    ck_assert_str_eq(read_text("new.rounds"), PAIRED_TIMINGS[_i].rounds);
    ASSERT_CONTAINS(read_text("out/index.html"), PAIRED_TIMINGS[_i].said);
}

TEST(a_workload_that_never_ends_is_a_regression) {
    write_worker("old", "");
    write_worker("new", "exec sleep 1000");
    const outcome run = shell("flexy-bench compare old new --signals work --timeout 3 --out out");
    ASSERT_STATUS(run, 1);
    ck_assert_str_eq(csv_text(TABLE, "verdict", 0), "timed out");
    ASSERT_CONTAINS(run.out, "did not end within 3 s");
    ASSERT_STATUS(shell("flexy-bench compare new new --signals work --timeout 1 --out out"), 3);
}

TEST(a_loss_of_parallel_speed_is_a_regression) {
    write_worker("old", "time=$((1800 / OMP_NUM_THREADS))");
    write_worker("new", "time=$((1900 - 100 * OMP_NUM_THREADS))");
    static const char compare[] = "flexy-bench compare --signals parallel --out out";
    ASSERT_STATUS(shell("sed -i 's|\"w\"|\"parallel/w\"|' old new; %s old new", compare), 1);
    ASSERT_NEAR(csv_number(TABLE, "speedup", 0), 18.0 / 17 / 2, 1e-9);
    ASSERT_STATUS(shell("%s old old --strict", compare), 0);
    ASSERT_STATUS(shell("sed -i s/waited=0/waited=900/ new; %s old new --strict", compare), 3);
}

static const char *const STRANGERS[] = {"true", "yes", "echo '{}'",
                                        "echo '{\"flexy_format\": 2, \"workloads\": {}}'"};

TEST_EACH(another_program_is_bad_input, LENGTH(STRANGERS)) {
    write_worker("new", "");
    const outcome run = shell("printf '#!/bin/sh\\nexec ' >old; cat >>old <<'END'\n%s\nEND\n"
                              "chmod +x old; flexy-bench compare old new",
                              STRANGERS[_i]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "old gave no list of workloads");
}

TEST(a_build_does_the_same_work_as_itself) {
    const bool counts = !is_sanitized() && shell("command -v valgrind").status == 0;
    ASSERT_STATUS(shell("b=$(command -v flexy-bench); flexy-bench compare \"$b\" \"$b\" --out out "
                        "--filter force/degree-2/2d/1k --signals %s",
                        counts ? "instructions" : "work"),
                  0);
    ck_assert_str_eq(csv_text(TABLE, "work", 0), "same");
    if (counts)
        ASSERT_NEAR(csv_number(TABLE, "instructions", 0), 1, 1e-3);
}

/* A repository whose build only copies a script. */
TEST(compare_commit_speaks_to_git_bisect) {
    write_worker("worker", "");
    write_text("Makefile", "$(BUILD)/flexy-bench: worker\n\tmkdir -p $(@D) && cp main $@\n");
    write_text("main", "#!/bin/sh\n[ $1 = worker ] && exec \"${0%/*}/../worker\"\n"
                       "exec flexy-bench \"$@\" --signals time\n");
    static const char run[] = "unset BUILD MAKEFLAGS; bench/compare-commit";
    ASSERT_STATUS(shell("chmod +x main && mkdir bench && cp \"$SOURCE/bench/compare-commit\" bench "
                        "&& git init -q && git add Makefile main worker && "
                        "git -c user.name=test -c user.email=test@example.org commit -qm Start"),
                  0);
    ASSERT_STATUS(shell("%s HEAD", run), 0);
    write_worker("worker", "time=0.2");
    ASSERT_STATUS(shell("%s HEAD", run), 1);
    write_worker("worker", "exit");
    ASSERT_STATUS(shell("%s HEAD", run), 125);
    ASSERT_STATUS(shell("%s no-such-commit", run), 125);
    ASSERT_STATUS(shell("echo 'not a rule' >Makefile; %s HEAD", run), 125);
}

/* In 2D, and biased by BIAS radians. It talks, too. */
static const char EXTRACTOR[] =
    "#include <flexy/plugin.h>\n#include <math.h>\n#include <stdio.h>\n"
    "__attribute__((constructor)) static void greet(void) { puts(\"hello\"); fflush(stdout); }\n"
    "static void extract(int dim, size_t n, const double *F, double *R, const flexy_method *m) {\n"
    "    for (; n--; F += 9, R += 9) {\n"
    "        const double a = atan2(F[3] - F[1], F[0] + F[4]) + BIAS;\n"
    "        const double turn[9] = {cos(a), -sin(a), 0, sin(a), cos(a), 0, 0, 0, 1};\n"
    "        for (int i = 0; i < 9; i++) R[i] = turn[i];\n    }\n}\n"
    "static const flexy_extractor mine = {.name = \"mine\", .extract = extract,\n"
    "                                     .traits = {.only_dim = 2}};\n"
    "FLEXY_PLUGIN(.extractor = &mine);\n";

TEST(a_plugins_function_that_grew_is_named) {
    if (is_sanitized() || shell("command -v valgrind").status != 0)
        return;
    write_text("mine.c", EXTRACTOR);
    ASSERT_STATUS(
        shell("for level in 0 2; do cc -O$level -shared -fPIC -DBIAS=0 -o $level.so "
              "mine.c -I\"$SOURCE/solver/include\" -lm || exit; done; flexy-bench compare "
              "2.so 0.so --signals instructions --filter rotation --out out"),
        1);
    ASSERT_CONTAINS(read_text("out/compare/functions.csv"), "plugin/rotation/2d,extract,");
}

TEST(a_plugin_may_be_inexact_but_no_more_than_the_old_one) {
    write_text("mine.c", EXTRACTOR);
    ASSERT_STATUS(shell("for bias in 0.1 0.2; do cc -shared -fPIC -DBIAS=$bias -o $bias.so mine.c "
                        "-I\"$SOURCE/solver/include\" -lm || exit; done"),
                  0);
    static const char compare[] = "flexy-bench compare --signals work --out out";
    ASSERT_STATUS(shell("%s 0.1.so 0.1.so", compare), 0);
    ck_assert_int_eq(csv_rows(TABLE), 4);
    ASSERT_STATUS(shell("%s 0.2.so 0.1.so --filter rotation", compare), 0);
    ASSERT_STATUS(shell("%s 0.1.so 0.2.so --filter rotation", compare), 1);
    ck_assert_str_eq(csv_text(TABLE, "verdict", 0), "wrong");
    ASSERT_STATUS(shell("for bias in 0.1 0.2; do flexy-bench run --plugin $bias.so --signals work "
                        "--filter rotation --out $bias.json || exit; done"),
                  0);
    ASSERT_STATUS(shell("flexy-bench compare 0.2.json 0.1.json --out out"), 0);
    ASSERT_STATUS(shell("flexy-bench compare 0.1.json 0.2.json --out out"), 1);
    ck_assert_str_eq(csv_text(TABLE, "verdict", 0), "wrong");
    ASSERT_STATUS(shell("cp mine.c text.so; %s text.so 0.1.so", compare), 2);
}
