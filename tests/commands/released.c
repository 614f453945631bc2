/* What each release wrote or read must still open. */
#include "tests/support/shell.h"

static const char *const RELEASES[] = {"0.1.0", "0.2.0"};

/* The first has none of the formats that came with the second. */
enum { LATER_RELEASES = LENGTH(RELEASES) - 1 };

static void fetch(int release) {
    ASSERT_STATUS(shell("cp -r \"$SOURCE\"/tests/released/%s/* .", RELEASES[release]), 0);
}

TEST_EACH(its_scene_still_passes, LENGTH(RELEASES)) {
    fetch(_i);
    ASSERT_CONTAINS(shell("flexy verify scene.yaml --no-figures").out, "4 passed, 0 failed");
}

TEST_EACH(its_results_open_whole, LENGTH(RELEASES)) {
    fetch(_i);
    ASSERT_STATUS(shell("flexy report results"), 0);
    ASSERT_STATUS(shell("cmp expected/checks.csv results/checks.csv && cmp expected/hanging.csv "
                        "results/curved-rod/hanging.csv && "
                        "cmp expected/shape.csv results/scene/shape.csv && grep -xFf "
                        "expected/claims.csv results/claims.csv | "
                        "cmp expected/claims.csv"),
                  0);
    ck_assert(file_exists("results/curved-rod/hanging-plot.pdf") &&
              file_exists("results/scene/shape.svg"));
}

TEST_EACH(its_folders_are_known_as_flexys_own, LENGTH(RELEASES)) {
    fetch(_i);
    ASSERT_STATUS(shell("cp expected/checks.csv expected/claims.csv results && cp "
                        "expected/shape.csv results/scene && "
                        "flexy verify scene.yaml --no-figures --out results"),
                  0);
    ASSERT_STATUS(shell("flexy study scene.yaml --no-figures --out part-1"), 0);
}

TEST_EACH(its_shards_merge, LENGTH(RELEASES)) {
    fetch(_i);
    ASSERT_STATUS(shell("flexy report part-1 part-2 --no-figures --out whole"), 0);
    ASSERT_NEAR(csv_number("whole/study.csv", "corner.x", 0), 0.2, 1e-12);
    ASSERT_NEAR(csv_number("whole/study.csv", "corner.x", 1), 0.1, 1e-12);
}

TEST_EACH(its_plug_in_loads_without_being_compiled_anew, LENGTH(RELEASES)) {
    fetch(_i);
    ASSERT_STATUS(shell("cc -O2 -shared -fPIC -Iinclude plugin.c -o old.so -lm"), 0);
    ASSERT_STATUS(shell("flexy verify scene.yaml --plugin old.so --no-figures"),
                  2); /* which does not name it */
    ASSERT_STATUS(shell("flexy run scene.yaml --plugin old.so --set method.rotation=angle "
                        "--no-figures --out o"),
                  0);
    ASSERT_NEAR(csv_number("o/probes.csv", "corner.x", -1), 0.2, 1e-9);
    ASSERT_STATUS(shell("flexy verify extractors --quick --plugin old.so"), 0);
    ASSERT_STATUS(shell("flexy verify extractors --quick --plugin old.so --parameter offset=0.1"),
                  1);
}

TEST_EACH(its_benchmark_baseline_is_compared, LENGTH(RELEASES)) {
    fetch(_i);
    const outcome run = shell("sed 's/\"newton_iterations\": /&1/' benchmark.json >worse.json; "
                              "flexy-bench compare benchmark.json worse.json");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.out, "static/elastica/2d");
}

/* A struct that grew or moved would break programs that are already built. */
TEST_EACH(its_structs_keep_their_sizes_and_offsets, LENGTH(RELEASES)) {
    fetch(_i);
    ASSERT_STATUS(
        shell("cc -Iinclude layout.c -o old && ./old >old.txt && "
              "cc -I\"$SOURCE/solver/include\" layout.c -o new && ./new | diff old.txt - >&2"),
        0);
    ASSERT_CONTAINS(read_text("old.txt"), "flexy_work: 48, aligned to 8");
}

TEST_EACH(its_program_runs_on_its_own_headers_and_on_todays, 2 * LENGTH(RELEASES)) {
    fetch(_i / 2);
    const outcome run = shell(
        "cc %s -I%s program.c -L'%s' -lflexy -lm -o program && LD_LIBRARY_PATH='%s' ./program",
        is_sanitized() ? "-fsanitize=address,undefined" : "",
        _i % 2 ? "\"$SOURCE/solver/include\"" : "include", build_folder(), build_folder());
    ck_assert_str_eq(run.out, "");
    ASSERT_STATUS(run, 0);
}

TEST(this_version_has_its_fixtures) {
    ck_assert_str_eq(shell("flexy --version").out,
                     formatted("flexy %s\n", RELEASES[LENGTH(RELEASES) - 1]));
}

TEST_EACH(its_scenes_of_every_analysis_still_pass, LATER_RELEASES) {
    fetch(_i + 1);
    const outcome run = shell("flexy verify scenes/*.yaml --no-figures -j 1");
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.out, " 0 failed, 0 skipped");
}

TEST_EACH(its_tables_keep_their_columns_and_gain_others_only_at_the_end, LATER_RELEASES) {
    fetch(_i + 1);
    ASSERT_STATUS(shell("set -e; for scene in scenes/*.yaml; do "
                        "flexy run $scene --no-figures --out new/$(basename $scene .yaml); done; "
                        "flexy study scenes/buckling.yaml --levels 3 --no-figures --out new/study"),
                  0);
    const outcome run =
        shell("cd expected/runs && for table in */*.csv; do "
              "case $(head -n 1 ../../new/$table), in \"$(head -n 1 $table)\",*) ;; "
              "*) echo $table ;; esac; done");
    ASSERT_STATUS(run, 0);
    ck_assert_str_eq(run.out, "");
}

/* probes.csv is written as a run goes on, and not from its stored result. */
TEST_EACH(its_runs_open_whole, LATER_RELEASES) {
    fetch(_i + 1);
    ASSERT_STATUS(shell("set -e; for run in runs/*; do flexy report $run --no-figures; done; "
                        "rm expected/runs/*/probes.csv; "
                        "for table in expected/runs/*/*.csv; do cmp $table ${table#*/} >&2; done"),
                  0);
}

static const char *const PLUGINS[][2] = {{"triangles.so", "patch"},
                                         {"verlet.so", "conservation"},
                                         {"cofactor.py", "rigid-rotation"},
                                         {"simplices.py", "rigid-rotation"},
                                         {"newmark.py", "conservation"}};

TEST_EACH(its_example_plug_ins_keep_their_promises, LENGTH(PLUGINS) * LATER_RELEASES) {
    fetch(_i / LENGTH(PLUGINS) + 1);
    const char *const *plugin = PLUGINS[_i % LENGTH(PLUGINS)];
    ASSERT_STATUS(shell("cd examples && file=%s && { [ -e $file ] || "
                        "cc -O2 -shared -fPIC -I../include ${file%%.so}.c -o $file -lm; } && "
                        "flexy verify %s --quick --only-plugins --plugin $file",
                        plugin[0], plugin[1]),
                  0);
}

TEST_EACH(its_outside_solver_is_posed_the_same_files_and_passes, LATER_RELEASES) {
    fetch(_i + 1);
    write_text(
        "keep.sh",
        "examples/corotational.py \"$@\" && { [ $1 = describe ] || cp -rT \"$2\" posed; }\n");
    ASSERT_STATUS(shell("flexy verify traction --quick --solver 'sh keep.sh' -j 1"), 0);
    /* The files, the numbers in each one's first row, and the keys. */
    ASSERT_STATUS(
        shell("set -e; rm -f posed/log.txt posed/expected.txt; for folder in protocol posed; do "
              "(cd $folder; "
              "awk 'FNR == 1 { print FILENAME, NF }' *.txt; cut -d' ' -f1 problem.txt; "
              "head -n 1 problem.txt) >$folder.txt; done; diff protocol.txt posed.txt >&2"),
        0);
    ASSERT_STATUS(shell("flexy verify mass --quick --solver examples/corotational.py -j 1"), 0);
}
