#include "tests/support/shell.h"

#include <string.h>

#define NUMPY_SOLVER "$SOURCE/cases/examples/solvers/corotational.py"
#define DESCRIPTION "protocol 1\\nname mock\\ncells triangle\\nlaws hooke\\nanalyses static\\n"

/* A solver in sh, which sees its folder as $2. */
static void write_mock(const char *description, const char *body) {
    write_text("mock.sh", formatted("[ $1 = solve ] || exec printf '%s'\n%s\n", description, body));
}

static outcome verify_mock(const char *arguments) {
    return shell("flexy verify %s --solver 'sh mock.sh' --no-figures -j 1 --out o", arguments);
}

static const char *verdict_on(const char *property, const char *solver) {
    int row = 0;
    while (strcmp(csv_text("o/properties.csv", "property", row), property) != 0)
        row++;
    return csv_text("o/properties.csv", solver, row);
}

TEST(the_numpy_solver_passes_on_triangles) {
    ASSERT_STATUS(shell("flexy verify --quick -j 1 --solver " NUMPY_SOLVER " --out o"), 0);
    for (int row = 0; row < csv_rows("o/properties.csv"); row++)
        ASSERT_CONTAINS(csv_text("o/properties.csv", "corotational", row), "pass");
    ck_assert_int_ne(shell("ls -d o/corotational-*").status, 0);
}

TEST(planted_faults_are_pointed_to) {
    ASSERT_STATUS(
        shell("$SOURCE/tests/outside/plant flexy --case rollers --case traction --case mass "
              "roller-is-a-clamp area-not-shared mass-shared-by-too-few"),
        0);
}

/* CalculiX's cells vouch for the order of nodes, and for the serendipity cells. */
TEST(calculix_passes_the_patch_test_beside_another_solver) {
    ASSERT_STATUS(shell("flexy verify rollers traction -j 1 --solver " NUMPY_SOLVER " --solver "
                        "$SOURCE/cases/examples/solvers/calculix.py --out o"),
                  0);
    ASSERT_CONTAINS(verdict_on("reactions", "CalculiX"), "pass");
    ASSERT_CONTAINS(verdict_on("traction", "corotational"), "pass");
    ck_assert_str_eq(verdict_on("traction", "CalculiX"), "untested");
}

#define REPLY "tail -n 12 $2/prescribed.txt"

static const char *const BROKEN[][2] = {
    {"echo out of luck; kill -SEGV $$", "signal 11"},
    {"echo out of luck; exit 4", "status 4, and last printed: out of luck"},
    {"sleep 30", "--time-limit of 0.5 s"},
    {"true", "no displacements.txt"},
    {REPLY " | sed '5s/.*/0 nan/' >$2/displacements.txt", ":5: node 4 has nan at step 1"},
    {REPLY " | sed '2s/.*/0 1.5x/' >$2/displacements.txt", ":2: '1.5x' is not a number"},
    {REPLY " | sed 1d >$2/displacements.txt", "holds 22 numbers, and must hold 24"},
    {"cp $2/prescribed.txt $2/displacements.txt", "leave out the initial state"},
    {REPLY " >$2/displacements.txt; echo 1 >$2/reactions.txt", "reactions.txt holds 1 "},
    {REPLY " >$2/displacements.txt; echo force 1 >$2/work.txt", "work.txt:1"}};

TEST_EACH(a_broken_run_is_an_error_whose_folder_is_kept, LENGTH(BROKEN)) {
    write_mock(DESCRIPTION, BROKEN[_i][0]);
    const outcome run = verify_mock("patch-held --time-limit 0.5");
    ASSERT_STATUS(run, 3);
    ASSERT_CONTAINS(run.out, BROKEN[_i][1]);
    ASSERT_CONTAINS(run.out, "to repeat it: sh mock.sh solve '/");
    ck_assert_str_eq(verdict_on("patch-held", "mock"), "ERROR");
    write_mock(DESCRIPTION, "wc -l <$2/nodes.txt");
    ck_assert_str_eq(shell("cd o/mock-patch-held-* && sh repeat.sh").out, "12\n");
}

TEST(an_error_ends_that_problem_alone) {
    write_mock(DESCRIPTION,
               "case $2 in *patch-held*) exit 1;; *rollers*) echo too hard; exit 77;; esac\n"
               "exec " NUMPY_SOLVER " \"$@\"");
    const outcome run = verify_mock("patch-held patch-loaded rollers mass");
    ASSERT_STATUS(run, 3);
    ck_assert_str_eq(verdict_on("patch-held", "mock"), "ERROR");
    ASSERT_CONTAINS(verdict_on("patch-loaded", "mock"), "pass");
    ck_assert_str_eq(verdict_on("rollers", "mock"), "untested");
    ck_assert_str_eq(verdict_on("mass", "mock"), "untested");
    ASSERT_CONTAINS(read_text("o/checks.csv"), "too hard");
}

TEST(what_a_solver_starts_ends_with_it) {
    write_mock(DESCRIPTION, "(sleep 0.6; touch survived) & sleep 30");
    ASSERT_STATUS(verify_mock("patch-held --time-limit 0.2"), 3);
    shell("sleep 0.7");
    ck_assert(!file_exists("survived"));
}

TEST(a_solver_that_does_nothing_passes_nothing) {
    write_mock("protocol 1\\nname mock\\ncells quad8\\nlaws hooke\\nanalyses static dynamic\\n"
               "takes tractions materials\\npromises momentum angular-momentum energy\\n",
               "tail -n +$(($(wc -l <$2/nodes.txt) + 1)) $2/forces.txt | sed 's/[^ ]*/0/g' "
               ">$2/displacements.txt");
    ASSERT_STATUS(verify_mock(""), 1);
    ck_assert_ptr_null(strstr(read_text("o/properties.csv"), "pass"));
}

TEST(replies_and_descriptions_may_be_spelt_as_programs_do) {
    write_mock(
        "a banner\\n\\357\\273\\277protocol: 1\\r\\n\\r\\nname = mock # mine\\r\\n"
        "cells [\"triangle\", \"tetra\"]\\r\\ndimensions 2\\nlaws hooke\\r\\nanalyses static",
        NUMPY_SOLVER
        " \"$@\" && sed -i 's/e/D/g; s/ /,/; s/$/\\r/; 1i# u, v' $2/displacements.txt");
    ASSERT_STATUS(verify_mock("patch-loaded"), 0);
    ck_assert_int_eq(csv_rows("o/checks.csv"), 1);
}

static const char *const REFUSED[][3] = {
    {"hello", "", "'protocol 1' first"},
    {"protocol 2", "", "only protocol 1"},
    {"protocol 1\\nname mock\\nlaws hooke\\nanalyses static", "", "gives no cells"},
    {DESCRIPTION "cells triangel", "", "the nearest is 'triangle'"},
    {DESCRIPTION "promise energy", "", "the nearest is 'promises'"},
    {DESCRIPTION "accuracy 0.1", "", "from 1e-14 to 0.001"},
    {DESCRIPTION, "bukling", "the nearest is 'buckling'"},
    {DESCRIPTION, "conservation", "no check applies"},
    {DESCRIPTION, "--shard 1/2", "does not go with"},
    {DESCRIPTION, "--solver ./missing", "status 127"}};

TEST_EACH(bad_requests_are_refused, LENGTH(REFUSED)) {
    write_mock(REFUSED[_i][0], "exit 1");
    const outcome run = verify_mock(REFUSED[_i][1]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, REFUSED[_i][2]);
}

#define BEAM                                                                                       \
    "body: {map: [-2*u + 0.1*v, v + 0.3*u], cells: [4, 2], plane: stress}\n"                       \
    "material: {young: 50, poisson: 0.3, density: 1.7}\nmethod: {scheme: simplex}\n"               \
    "supports: [{at: {u: 0}, move: [0.1*t^2, 0]}]\n"                                               \
    "loads: [{at: {u: 1}, force: [0, 1]}, {gravity: [0.2, 0]}]\n"                                  \
    "probes: {tip: {at: {u: 1}, quantity: displacement}, wall: {at: {u: 0}, quantity: "            \
    "reaction}}\n"

static const char *const ANALYSES[] = {
    "{steps: 2}", "{type: dynamic, end: 0.5, frames: 2, step: 0.002, integrator: midpoint}"};

/* Flexy's own `simplex` is the same method, here on a left-handed mesh. */
TEST_EACH(a_scene_gives_what_flexy_gives, LENGTH(ANALYSES)) {
    write_text("s.yaml", formatted(BEAM "analysis: %s\n", ANALYSES[_i]));
    ASSERT_STATUS(shell("flexy run s.yaml --no-figures --out own"), 0);
    write_text(
        "s.yaml",
        formatted(BEAM "analysis: %s\nexpect:\n  wall.y: {value: 0, atol: 1e9}\n"
                       "  tip.y: [{value: %s, rtol: 1e-4, time: %s}, {value: %s, rtol: 1e-4}]\n"
                       "  tip.x: {value: 1.01*%s, rtol: 1e-3}\n",
                  ANALYSES[_i], csv_text("own/probes.csv", "tip.y", 1),
                  csv_text("own/probes.csv", "time", 1), csv_text("own/probes.csv", "tip.y", 2),
                  csv_text("own/probes.csv", "tip.x", 2)));
    ASSERT_STATUS(shell("flexy verify s.yaml --solver " NUMPY_SOLVER " --no-figures --out o"), 1);
    static const char *const verdicts[] = {"skipped", "pass", "pass", "fail"};
    for (int row = 0; row < LENGTH(verdicts); row++)
        ck_assert_str_eq(csv_text("o/checks.csv", "verdict", row), verdicts[row]);
}

TEST(a_scene_that_cannot_be_posed_is_untested) {
    write_mock(DESCRIPTION, "exit 1");
    ASSERT_STATUS(verify_mock("nafems-fv32 cook"), 2);
    ASSERT_CONTAINS(read_text("o/checks.csv"), "other than statics or motion");
    ASSERT_CONTAINS(read_text("o/checks.csv"), "the scene's law, linear,");
}

/* The answer is 1e-4 at degree 2, and linear triangles tend to it. */
TEST(a_coarse_mesh_is_no_failure_but_a_wrong_limit_is) {
    write_text("s.yaml",
               "body: {map: [2*u, v], cells: [4, 2]}\nmaterial: {young: 1e6, poisson: 0}\n"
               "supports: [{at: {u: 0}}]\nloads: [{at: {u: 1}, traction: [-50*(y - 0.5), 0]}]\n"
               "probes: {tip: {at: {u: 1, v: 0.5}, quantity: displacement}}\n"
               "expect: {tip.y: {value: 1e-4, rtol: 1e-3}}\n");
    write_mock(DESCRIPTION,
               "sed -i 's/^1000000 /1500000 /' $2/materials.txt; " NUMPY_SOLVER " \"$@\"");
    ASSERT_STATUS(verify_mock("s.yaml --solver " NUMPY_SOLVER), 2);
    ASSERT_CONTAINS(csv_text("o/checks.csv", "reason", 0), "too few to tell");
    ck_assert_str_eq(csv_text("o/checks.csv", "verdict", 1), "fail");
}

TEST(each_failed_law_keeps_its_own_folder) {
    write_mock(DESCRIPTION "laws stvk neo-hookean", "exec " NUMPY_SOLVER " \"$@\"");
    ASSERT_STATUS(verify_mock("patch-stretched"), 1);
    ck_assert_str_eq(shell("cat o/mock-*/problem.txt | grep law | sort").out,
                     "law neo-hookean\nlaw stvk\n");
    ck_assert_str_eq(shell("cat o/mock-*/expected.txt | wc -l").out, "72\n");
}
