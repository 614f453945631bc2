/* What each release wrote or read must still open. */
#include "tests/support/shell.h"

static const char *const RELEASES[] = {"0.1.0"};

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
    const outcome run = shell(
        "sed 's/\"newton_iterations\": 6/\"newton_iterations\": 7/' benchmark.json >worse.json; "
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
