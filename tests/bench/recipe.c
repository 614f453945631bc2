/* Runs the scripts of bench/ci.md, by the commands that its two YAML files give. */
#include "tests/support/shell.h"

/* A build that only wraps the program under test, to count the work of one workload. While there
 * is a file `unfinished`, its `run` ends as when another workload hangs; and with a file `crashed`,
 * its own has failed. */
static const char MAKEFILE[] = "build/flexy-bench: wrapper\n\tmkdir -p build && cp wrapper $@\n";
static const char WRAPPER[] =
    "#!/bin/sh\n[ $1 = run ] && set -- \"$@\" --signals work --filter $ONE\n"
    "\"$REAL\" \"$@\" || exit\n"
    "[ $1 != run ] || [ ! -f crashed ] || sed -i 's/\"forces\"/\"error_occurred\": true, "
    "\"error_message\": \"x\", &/' new.json\n"
    "[ $1 != run ] || [ ! -f unfinished ] || exit 3\n";

static const struct {
    const char *script, *workload, *branch_variable;
} RECIPES[] = {{"Flexy", "static/elastica/2d", "GITHUB_REF_NAME"},
               {"A plug-in", "plugin/force/2d", "CI_COMMIT_BRANCH"}};

static outcome job(int recipe, const char *branch) {
    const char *variable = RECIPES[recipe].branch_variable;
    return shell("unset BUILD MAKEFLAGS; export REAL=\"$(command -v flexy-bench)\" ONE=%s %s=%s; "
                 "eval \"$(grep -o 'BRANCH=.%s .*' \"$SOURCE/bench/ci.md\")\"",
                 RECIPES[recipe].workload, variable, branch, variable);
}

TEST_EACH(the_recipe_stores_main_and_fails_a_regression, LENGTH(RECIPES)) {
    write_text("Makefile", MAKEFILE);
    write_text("wrapper", WRAPPER);
    ASSERT_STATUS(
        shell("block() { sed -n \"/^# $1\\$/,/^\\`/p\" \"$SOURCE/bench/ci.md\" | sed '$d'; }; "
              "mkdir ci flexy && block '%s' >ci/bench.sh && block 'The verdict' >ci/judge.sh && "
              "chmod +x wrapper && cp Makefile wrapper flexy && ln -s \"$SOURCE/solver\" flexy && "
              "cp \"$SOURCE/cases/examples/qr.c\" mine.c && git init -q && git add ci && "
              "git -c user.name=test -c user.email=test@example.org commit -qm Start",
              RECIPES[_i].script),
        0);
    const outcome first = job(_i, "main");
    ASSERT_STATUS(first, 0);
    ASSERT_CONTAINS(first.err, "no baseline yet");
    ck_assert(file_exists("flexy-out/bench-history/index.html"));
    ASSERT_STATUS(job(_i, "topic"), 0);
    ASSERT_STATUS(shell("sed -i 's/\"forces\": [0-9]*/\"forces\": 0/' results/baseline-*"), 0);
    ASSERT_STATUS(job(_i, "topic"), 1);
    write_text("unfinished", "");
    ASSERT_STATUS(job(_i, "topic"), 1);
    ASSERT_STATUS(shell("grep -q '\"forces\": 0' results/baseline-*"), 0);

    /* Another processor's baseline serves until this one has its own. */
    ASSERT_STATUS(shell("mv results/baseline-* results/baseline-other"), 0);
    ASSERT_STATUS(job(_i, "main"), 1);
    ASSERT_STATUS(shell("touch results/baseline-other"), 0);
    ASSERT_STATUS(job(_i, "topic"), 0);

    write_text("crashed", "");
    ASSERT_STATUS(job(_i, "main"), 1);
    ASSERT_STATUS(shell("grep -q error_occurred results/baseline-*"), 1);
}
